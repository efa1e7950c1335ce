"""What needs no model. A stand-in recogniser takes a sound to be its own words."""

import io
import json
import math
import sys
from collections import deque
from types import SimpleNamespace

import numpy as np
import pytest

from advisor import Advisor, AdvisorError
from advisor.frontends.channel import Pipe
from advisor.frontends.chat import run_chat
from advisor.frontends.voice.channel import SILENCE_SECONDS, VoiceChannel
from advisor.frontends.voice.output import FileOutput

RECOGNIZER = SimpleNamespace(hear=lambda sound, prompt: sound)


@pytest.fixture
def talk(village, monkeypatch, capsys):
    def talk(typed="", recordings=(), record=None, output=None):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        microphone = record and SimpleNamespace(record=record)
        channel = VoiceChannel(
            Pipe(as_json=True), village, RECOGNIZER, deque(recordings), microphone, output
        )
        run_chat(Advisor(village, policy="paper"), "ann", channel)
        out, err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()], err

    return talk


def test_typing_takes_over_from_the_recordings(talk):
    (_, offer, again, close), _ = talk("yes\n", ["cheap Thai in Oakland", ""])
    assert (offer["heard"], again["heard"]) == ("cheap Thai in Oakland", "")
    assert "say that again" in again["text"]
    assert again["constraints"] == offer["constraints"]
    assert (close["item"]["name"], close.get("heard")) == ("Lotus Barge", None)


def test_silence_is_asked_about_once_until_somebody_answers(talk):
    waits, sounds = [], iter(["", "Thai", ""])
    talk("\n\n\n", record=lambda stop, seconds: waits.append(seconds) or next(sounds))
    assert waits == [SILENCE_SECONDS, math.inf, SILENCE_SECONDS]


def test_a_comparison_is_spoken_without_its_table(talk):
    said = []
    output = SimpleNamespace(say=said.append)
    (*_, compared), _ = talk("Thai, show me a few\ncompare them\n", output=output)
    assert compared["comparison"]
    assert said[-1].strip() == compared["text"]


def test_a_recording_takes_a_choice_back_and_spare_ones_are_counted(talk):
    replies, err = talk(recordings=["cheap Thai in Oakland", "yes", "undo", "yes", "Greek", "no"])
    assert [reply["act"] for reply in replies[2:]] == ["close", "recommend_item", "close"]
    assert err == "Recordings left unheard: 1.\n"


def test_the_microphone_hears_follow_ups_until_there_is_silence(talk):
    sounds = iter(["cheap Thai in Oakland", "yes", "what's the phone number", "undo", "yes", ""])
    replies, _ = talk("\n" * 9, record=lambda stop, seconds: next(sounds))
    acts = [reply["act"] for reply in replies[2:]]
    assert acts == ["close", "provide_detail", "recommend_item", "close"]


def test_the_chat_goes_on_in_writing_when_the_devices_fail(talk):
    def fail(*_):
        raise AdvisorError("Unplugged.")

    output = SimpleNamespace(say=fail)
    replies, err = talk("\ncheap Thai in Oakland\nyes\n", record=fail, output=output)
    assert replies[-1]["item"]["name"] == "Lotus Barge"
    assert err.splitlines() == [
        "Unplugged. Replies will only be shown.",
        "Unplugged. You can go on by typing.",
    ]


def test_replies_are_written_as_they_should_be_said_and_overwrite_nothing(talk, tmp_path):
    (tmp_path / "reply-002.wav").write_text("mine")
    talk(
        "Greek for under $30\n", output=FileOutput(tmp_path, lambda text, wav: wav.write_text(text))
    )
    opening, mine, offer = (path.read_text() for path in sorted(tmp_path.iterdir()))
    assert opening.startswith("Hello, ann. I know 12")
    assert (mine, "dollars" in offer, "$" in offer) == ("mine", True, False)


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        (["--audio", "quiet.wav", "--recognizer", "base"], "give --recognizer a model's folder"),
        (["--audio", "quiet.wav", "--recognizer", "."], "ct2-transformers-converter"),
        (["--audio", "missing.wav"], "Give a recording"),
        (["--audio"], "--audio FILE"),
        (["places.csv"], "--catalog FILE"),
        (["--speak-to", "out", "--synthesizer", "system"], "espeak-ng"),
    ],
)
def test_what_is_missing_is_named_with_its_cure(run, write_wav, tmp_path, options, cure):
    write_wav("quiet.wav", np.zeros(100))
    result = run(*options, HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path), PATH="")
    assert result.returncode
    assert cure in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("module", "fault", "cure"),
    [
        ("faster_whisper", "ModuleNotFoundError(name=__name__)", 'pip install ".[voice]"'),
        ("sounddevice", "ModuleNotFoundError(name=__name__)", 'pip install ".[voice]"'),
        ("sounddevice", "OSError('PortAudio library not found')", "libportaudio2"),
    ],
)
def test_a_missing_library_is_named_with_its_cure(run, tmp_path, module, fault, cure):
    (tmp_path / f"{module}.py").write_text(f"raise {fault}")
    result = run("--voice", PYTHONPATH=str(tmp_path))
    assert (result.returncode, cure in result.stderr) == (1, True)
