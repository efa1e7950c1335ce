"""With real models."""

import json
import shutil

import numpy as np
import pytest

from advisor import Advisor
from advisor.frontends.voice.recognition_prompt import recognition_prompt
from advisor.frontends.voice.sound import SAMPLE_RATE, read_recording
from benchmarks.voice import garbled

pytestmark = pytest.mark.voice

SECONDS = np.arange(2 * SAMPLE_RATE) / SAMPLE_RATE
NOISES = {
    "nothing": np.zeros(0),
    "silence": np.zeros(2 * SAMPLE_RATE),
    "hiss": np.random.default_rng(0).normal(0, 0.1, 2 * SAMPLE_RATE),
    "hum": 0.3 * np.sin(2 * np.pi * 60 * SECONDS),
    "buzzer": 0.3 * np.sign(np.sin(800 * SECONDS)) * np.sin(12 * SECONDS) ** 2,
}


def test_a_spoken_conversation_ends_in_the_right_item(run, spoken, write_wav, recognizer, tmp_path):
    lines = ["I would like Thai food.", "Somewhere cheap, in Berkeley.", "Yes, that sounds good."]
    first, *rest = map(spoken, lines)
    turns = first, write_wav("hiss.wav", NOISES["hiss"]), *rest
    result = run("--voice", "--audio", *turns, "--speak-to", "said", "--json")
    _, thai, again, _, close = map(json.loads, result.stdout.splitlines())
    assert "say that again" in again["text"]
    assert again["constraints"] == thai["constraints"]
    assert (close["done"], close["item"]["name"]) == (True, "Siam Porch")
    replies = sorted((tmp_path / "said").iterdir())
    assert len(replies) == 5
    assert "cuisine would you like" in recognizer.hear(read_recording(replies[0]))


@pytest.mark.parametrize("noise", NOISES)
def test_noise_is_no_words_however_it_is_primed(recognizer, demo, noise):
    hints = recognition_prompt(Advisor(demo).start("ann").reply, demo)
    assert recognizer.hear(NOISES[noise].astype(np.float32), hints) == ""


def test_a_garbled_voice_states_no_wish(recognizer, spoken, demo):
    sound = read_recording(spoken("The weather is lovely today, isn't it?"))
    for seed in range(10):
        chat = Advisor(demo).start("ann")
        heard = recognizer.hear(
            garbled(sound, np.random.default_rng(seed)), recognition_prompt(chat.reply, demo)
        )
        assert not chat.say(heard).constraints


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_the_system_synthesiser_can_be_understood(run, recognizer, tmp_path):
    assert run("--speak-to", "said", "--synthesizer", "system", "--user", "ann").returncode == 0
    assert "would you like" in recognizer.hear(read_recording(tmp_path / "said/reply-001.wav"))
