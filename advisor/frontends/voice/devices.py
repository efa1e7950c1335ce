"""The microphone and the loudspeaker, through PortAudio."""

import wave
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from advisor.errors import AdvisorError
from advisor.frontends.voice.recognizer import speech_in
from advisor.frontends.voice.sound import LONGEST_TURN, SAMPLE_RATE, Resampler, Sound

_STEP = 0.2  # seconds
_PAUSE = SAMPLE_RATE * 9 // 10  # that ends a turn
_CURES = {
    "microphone": "Connect one and let this terminal use it, or give recordings with --audio.",
    "loudspeaker": "Connect one, or write the replies to a folder with --speak-to.",
}


@contextmanager
def _portaudio(device: str) -> Iterator[Any]:
    try:
        import sounddevice
    except OSError as error:
        raise AdvisorError(
            f"The {device} needs PortAudio. Install it; on Debian and Ubuntu it is libportaudio2."
        ) from error
    try:
        yield sounddevice
    except sounddevice.PortAudioError as error:
        raise AdvisorError(f"No {device} works ({error}). {_CURES[device]}") from error


def _usable_rate(audio: Any, kind: str, wanted: int) -> int:
    """Return the wanted sample rate, or else the device's own. `kind` is "input" or "output"."""
    check = audio.check_input_settings if kind == "input" else audio.check_output_settings
    with suppress(audio.PortAudioError):
        check(samplerate=wanted, channels=1)
        return wanted
    own = round(audio.query_devices(kind=kind)["default_samplerate"])
    check(samplerate=own, channels=1)
    return int(own)


class Microphone:
    """The system's default microphone."""

    def __init__(self) -> None:
        with _portaudio("microphone") as audio:
            self._rate = _usable_rate(audio, "input", SAMPLE_RATE)

    def record(self, stop: Event, silence_seconds: float) -> Sound:
        """Record until the speaker pauses, or for `silence_seconds` if nobody begins."""
        sound, waited = np.zeros(0, np.float32), 0.0
        resampler = Resampler(self._rate, SAMPLE_RATE)
        with (
            _portaudio("microphone") as audio,
            audio.InputStream(samplerate=self._rate, channels=1, latency=0.5) as stream,
        ):
            while (
                not stop.is_set()
                and waited < silence_seconds
                and len(sound) < LONGEST_TURN * SAMPLE_RATE
            ):
                piece, _ = stream.read(round(_STEP * self._rate))
                sound = np.append(sound, resampler.convert(piece))
                if not (speech := speech_in(sound)):
                    sound, waited = sound[-SAMPLE_RATE:], waited + _STEP
                elif len(sound) - speech.stop > _PAUSE:
                    break
        return sound


class Loudspeaker:
    """The system's default loudspeaker."""

    def __init__(self) -> None:
        with _portaudio("loudspeaker") as audio:
            audio.check_output_settings(channels=1)

    def play(self, wav: Path) -> None:
        """Begin to play a WAV file, cutting short what was playing, and return at once."""
        with _portaudio("loudspeaker") as audio, wave.open(str(wav)) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), np.int16)
            sound = samples.reshape(-1, file.getnchannels()).mean(axis=1, dtype="f4") / 2**15
            rate = _usable_rate(audio, "output", file.getframerate())
            audio.play(Resampler(file.getframerate(), rate).convert(sound, is_last=True), rate)

    def finish(self, stop: Event) -> None:
        """Wait until the sound has ended, or `stop` is set."""
        with _portaudio("loudspeaker") as audio:
            while audio.get_stream().active and not stop.wait(0.05):
                pass
            audio.stop()
