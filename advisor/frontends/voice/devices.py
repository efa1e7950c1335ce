"""The microphone and the loudspeaker, through PortAudio."""

import wave
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from advisor.errors import AdvisorError
from advisor.frontends.voice.recognizer import speech_in
from advisor.frontends.voice.sound import LONGEST_TURN, RATE, Sound

_STEP = RATE // 5
_PAUSE = RATE * 9 // 10  # that ends a turn
_CURES = {
    "microphone": "Connect one and let this terminal use it, or give recordings with --audio.",
    "loudspeaker": "Connect one, or write the replies to a folder with --speak-to.",
}


@contextmanager
def _using(device: str) -> Iterator[Any]:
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


class Microphone:
    def __init__(self) -> None:
        with _using("microphone") as audio:
            audio.check_input_settings(samplerate=RATE, channels=1)

    def record(self, stop: Event, patience: float) -> Sound:
        """Until the speaker pauses, or for `patience` seconds if nobody begins."""
        sound, waited = np.zeros(0, np.float32), 0.0
        with (
            _using("microphone") as audio,
            audio.InputStream(samplerate=RATE, channels=1, latency=0.5) as stream,
        ):
            while not stop.is_set() and waited < patience and len(sound) < LONGEST_TURN * RATE:
                sound = np.append(sound, stream.read(_STEP)[0])
                if not (speech := speech_in(sound)):
                    sound, waited = sound[-RATE:], waited + _STEP / RATE
                elif len(sound) - speech.stop > _PAUSE:
                    break
        return sound


class Loudspeaker:
    def __init__(self) -> None:
        with _using("loudspeaker") as audio:
            audio.check_output_settings(channels=1)

    def play(self, wav: Path) -> None:
        """Returns at once, and cuts short what was playing."""
        with _using("loudspeaker") as audio, wave.open(str(wav)) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), np.int16)
            audio.play(samples.reshape(-1, file.getnchannels()), file.getframerate())

    def finish(self, stop: Event) -> None:
        with _using("loudspeaker") as audio:
            while audio.get_stream().active and not stop.wait(0.05):
                pass
            audio.stop()
