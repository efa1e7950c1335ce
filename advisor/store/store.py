"""What a store does, and the one that keeps only profiles, in memory."""

from collections.abc import Iterable
from threading import Lock
from typing import Protocol

from advisor.catalog import Catalog
from advisor.moves import Transcript
from advisor.personalization import Memory, Tally, UserModel
from advisor.personalization.model import NOBODY


class Store(Protocol):
    def enrol(self, catalog: Catalog) -> None:
        """Make the catalog known, before any conversation about it."""

    def record(self, transcript: Transcript, model: UserModel) -> None:
        """Keep the transcript's last turn."""

    def memory(self, catalog: str, user: str, model: UserModel) -> Memory:
        """What the model makes of all the user's finished conversations."""

    def tally(self, catalog: str, model: UserModel) -> Tally:
        """The sum of the users' tallies."""

    def transcript(self, conversation: str) -> Transcript | None: ...

    def unfinished(self, catalog: str, user: str) -> list[str]: ...

    def forget(self, catalog: str, user: str) -> int:
        """Erase a user, and return the number of their conversations."""


class MemoryStore:
    """Serves one catalog and one model, for as long as the process lives."""

    def __init__(self) -> None:
        self._memories: dict[str, Memory] = {}
        self._tally: Tally = {}
        self._lock = Lock()

    def enrol(self, catalog: Catalog) -> None:
        pass

    def record(self, transcript: Transcript, model: UserModel) -> None:
        if transcript.is_finished:
            with self._lock:
                memory = self._memories.get(transcript.user, {})
                learned = self._memories[transcript.user] = model.learn(memory, transcript)
                if (new := learned.get("tally")) is not (old := memory.get("tally")):
                    self._tally = add_up([self._tally, new or {}], minus=old or {})

    def memory(self, catalog: str, user: str, model: UserModel) -> Memory:
        return self._memories.get(user, {})

    def tally(self, catalog: str, model: UserModel) -> Tally:
        return self._tally

    def transcript(self, conversation: str) -> Transcript | None:
        return None

    def unfinished(self, catalog: str, user: str) -> list[str]:
        return []

    def forget(self, catalog: str, user: str) -> int:
        with self._lock:
            forgotten = self._memories.pop(user, {})
            self._tally = add_up(memory.get("tally", {}) for memory in self._memories.values())
        return int(forgotten.get("conversations", 0))


def add_up(tallies: Iterable[Tally], minus: Tally = NOBODY) -> Tally:
    total = {key: -figure for key, figure in minus.items()}
    for tally in tallies:
        for key, figure in tally.items():
            total[key] = total.get(key, 0.0) + figure
    return total
