import numpy as np
import pytest

from advisor import AdvisorError
from advisor.frontends.voice.sound import SAMPLE_RATE, read_recording


@pytest.mark.parametrize(("rate", "channels"), [(8_000, 1), (16_000, 1), (44_100, 2)])
def test_a_tone_keeps_its_pitch_and_length(write_wav, rate, channels):
    tone = 0.5 * np.sin(2 * np.pi * 440 * np.arange(rate) / rate)
    sound = read_recording(write_wav("tone.wav", tone, rate, channels))
    assert len(sound) == pytest.approx(SAMPLE_RATE, rel=0.01)
    assert np.abs(np.fft.rfft(sound, SAMPLE_RATE)).argmax() == 440


def test_a_long_recording_is_refused(write_wav):
    with pytest.raises(AdvisorError, match="longer than 29 seconds"):
        read_recording(write_wav("long.wav", np.zeros(31 * SAMPLE_RATE)))


@pytest.mark.parametrize("content", [b"", b"name,city\n", b"RIFF\0\0\0\0WAVE"])
def test_what_is_no_recording_is_refused(tmp_path, content):
    (tmp_path / "turn.wav").write_bytes(content)
    with pytest.raises(AdvisorError, match=r"turn\.wav cannot be read"):
        read_recording(tmp_path / "turn.wav")


def test_a_playlist_does_not_lead_to_other_files(write_wav, tmp_path, monkeypatch):
    write_wav("other.wav", np.zeros(SAMPLE_RATE))
    (tmp_path / "turn.wav").write_text("ffconcat version 1.0\nfile other.wav\n")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(AdvisorError, match="cannot be read"):
        read_recording(tmp_path / "turn.wav")
