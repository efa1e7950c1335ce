import os
import subprocess
import sys
import wave
from pathlib import Path

import numpy as np
import pytest

from advisor.frontends.voice.recognizer import Recognizer
from advisor.frontends.voice.sound import SAMPLE_RATE
from advisor.frontends.voice.synthesizers import DEFAULT_VOICE, load_synthesizer

ADVISOR = str(Path(sys.executable).with_name("advisor"))


@pytest.fixture
def command(tmp_path, village_file):
    return [ADVISOR, "chat", "--catalog", str(village_file), "--store", str(tmp_path / "s.db")]


@pytest.fixture
def run(command, tmp_path):
    def run(*options, typed="", **environment):
        return subprocess.run(
            [*command, *map(str, options)],
            input=typed,
            cwd=tmp_path,
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )

    return run


@pytest.fixture
def write_wav(tmp_path):
    def write_wav(name, samples, rate=SAMPLE_RATE, channels=1):
        with wave.open(str(tmp_path / name), "wb") as file:
            file.setparams((channels, 2, rate, 0, "NONE", ""))
            file.writeframes((np.repeat(samples, channels) * 32767).astype("<i2").tobytes())
        return tmp_path / name

    return write_wav


@pytest.fixture(scope="session")
def recognizer():
    return Recognizer(os.environ.get("ADVISOR_RECOGNIZER", "base"))


@pytest.fixture(scope="session")
def spoken(tmp_path_factory):
    """The WAV file of some words, in Piper's voice."""
    synthesize = load_synthesizer(DEFAULT_VOICE)

    def spoken(text):
        synthesize(text, wav := tmp_path_factory.mktemp("speech") / "turn.wav")
        return wav

    return spoken
