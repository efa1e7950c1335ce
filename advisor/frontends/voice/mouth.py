"""Saying the replies, to a loudspeaker or into a folder."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Protocol

from advisor.errors import AdvisorError
from advisor.frontends.voice.aloud import aloud
from advisor.frontends.voice.devices import Loudspeaker
from advisor.frontends.voice.synthesizers import Synthesizer


class Mouth(Protocol):
    def say(self, text: str) -> None: ...

    def finish(self, stop: Event) -> None:
        """Waits until all is said, or is stopped."""
        return


class Playing(Mouth):
    def __init__(self, loudspeaker: Loudspeaker, synthesize: Synthesizer) -> None:
        self._loudspeaker, self._synthesize = loudspeaker, synthesize

    def say(self, text: str) -> None:
        with TemporaryDirectory() as folder:
            self._synthesize(aloud(text), wav := Path(folder, "reply.wav"))
            self._loudspeaker.play(wav)

    def finish(self, stop: Event) -> None:
        self._loudspeaker.finish(stop)


class Writing(Mouth):
    """`reply-001.wav` and so on, passing over those that are there already."""

    def __init__(self, folder: Path, synthesize: Synthesizer) -> None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise AdvisorError(f"Cannot make {folder}: {error.strerror}. Give another.") from error
        names = (folder / f"reply-{number:03}.wav" for number in count(1))
        self._free, self._synthesize = (name for name in names if not name.exists()), synthesize

    def say(self, text: str) -> None:
        try:
            self._synthesize(aloud(text), next(self._free))
        except OSError as error:
            raise AdvisorError(f"Cannot write the reply: {error}.") from error
