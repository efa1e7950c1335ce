"""Devices that work at one sample rate only, played by a stand-in for sounddevice."""

import sys
from contextlib import nullcontext
from threading import Event
from types import SimpleNamespace

import numpy as np
import pytest

from advisor.frontends.voice.devices import Loudspeaker, Microphone
from advisor.frontends.voice.sound import SAMPLE_RATE


def tone(hertz, rate, seconds=1):
    return 0.4 * np.sin(2 * np.pi * hertz * np.arange(seconds * rate) / rate, dtype="f4")


def loudness_by_hertz(second):
    return np.abs(np.fft.rfft(second)) * 2 / len(second)


class OneRate:
    class PortAudioError(Exception):
        pass

    def __init__(self, rate):
        self.rate, self.played = rate, None
        self.room = tone(440, rate, 3) + tone(15_000, rate, 3)

    def check_input_settings(self, samplerate=None, **_):
        if samplerate not in (None, self.rate):
            raise self.PortAudioError("Invalid sample rate")

    check_output_settings = check_input_settings

    def query_devices(self, kind):
        return {"default_samplerate": float(self.rate)}

    def InputStream(self, samplerate, **_):  # noqa: N802
        self.check_input_settings(samplerate)
        return nullcontext(SimpleNamespace(read=self.read))

    def read(self, frames):
        piece, self.room = np.split(self.room, [frames])
        return piece.reshape(-1, 1), False

    def play(self, sound, samplerate):
        self.check_output_settings(samplerate)
        self.played = sound


@pytest.fixture(params=[44_100, 48_000])
def device(request, monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", OneRate(request.param))
    return sys.modules["sounddevice"]


def test_a_recording_keeps_its_pitch_and_gains_no_alias(device):
    heard = loudness_by_hertz(Microphone().record(Event(), silence_seconds=2)[-SAMPLE_RATE:])
    assert heard[440] == pytest.approx(0.4, rel=0.01)
    assert np.delete(heard, 440).max() < 0.001  # unfiltered, 15 kHz would come out as 1 kHz


def test_a_reply_keeps_its_pitch_and_length(device, write_wav):
    Loudspeaker().play(write_wav("reply.wav", tone(440, 22_050), 22_050))
    assert len(device.played) == device.rate
    assert loudness_by_hertz(device.played)[440] == pytest.approx(0.4, rel=0.01)
