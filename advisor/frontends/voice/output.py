"""Speech output: replies go to a loudspeaker, or into a folder of WAV files."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Protocol

from advisor.errors import AdvisorError
from advisor.frontends.voice.devices import Loudspeaker
from advisor.frontends.voice.normalization import normalize_for_speech
from advisor.frontends.voice.synthesizers import Synthesizer


class SpeechOutput(Protocol):
    """A destination for spoken replies."""

    def say(self, text: str) -> None:
        """Begin to speak a reply."""

    def finish(self, stop: Event) -> None:
        """Wait until all has been said, or `stop` is set."""
        return


class LoudspeakerOutput(SpeechOutput):
    """Speech output through a loudspeaker."""

    def __init__(self, loudspeaker: Loudspeaker, synthesize: Synthesizer) -> None:
        self._loudspeaker, self._synthesize = loudspeaker, synthesize

    def say(self, text: str) -> None:
        """Synthesise the reply, and begin to play it."""
        with TemporaryDirectory() as folder:
            self._synthesize(normalize_for_speech(text), wav := Path(folder, "reply.wav"))
            self._loudspeaker.play(wav)

    def finish(self, stop: Event) -> None:
        """Wait for the loudspeaker to fall silent."""
        self._loudspeaker.finish(stop)


class FileOutput(SpeechOutput):
    """Speech output to `reply-001.wav` and so on in a folder. No file is overwritten."""

    def __init__(self, folder: Path, synthesize: Synthesizer) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise AdvisorError(f"Cannot make {folder}: {error.strerror}. Give another.") from error
        names = (folder / f"reply-{number:03}.wav" for number in count(1))
        self._free, self._synthesize = (name for name in names if not name.exists()), synthesize

    def say(self, text: str) -> None:
        """Synthesise the reply into the next free file."""
        try:
            self._synthesize(normalize_for_speech(text), next(self._free))
        except OSError as error:
            raise AdvisorError(f"Cannot write the reply: {error}.") from error
