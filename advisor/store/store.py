"""What a store does, and the one that keeps only profiles, in memory."""

from threading import Lock
from typing import Protocol

from advisor.catalog import Catalog
from advisor.moves import Transcript
from advisor.personalization import Memory, UserModel


class Store(Protocol):
    def enrol(self, catalog: Catalog) -> None:
        """Make the catalog known, before any conversation about it."""

    def record(self, transcript: Transcript, model: UserModel) -> None:
        """Keep the transcript's last turn."""

    def memory(self, catalog: str, user: str, model: UserModel) -> Memory:
        """What the model makes of all the user's finished conversations."""

    def transcript(self, conversation: str) -> Transcript | None: ...

    def forget(self, catalog: str, user: str) -> int:
        """Erase a user, and return the number of their conversations."""


class MemoryStore:
    """Serves one catalog and one model, for as long as the process lives."""

    def __init__(self) -> None:
        self._memories: dict[str, Memory] = {}
        self._lock = Lock()

    def enrol(self, catalog: Catalog) -> None:
        pass

    def record(self, transcript: Transcript, model: UserModel) -> None:
        if transcript.is_finished:
            with self._lock:
                memory = self._memories.get(transcript.user, {})
                self._memories[transcript.user] = model.learn(memory, transcript)

    def memory(self, catalog: str, user: str, model: UserModel) -> Memory:
        return self._memories.get(user, {})

    def transcript(self, conversation: str) -> Transcript | None:
        return None

    def forget(self, catalog: str, user: str) -> int:
        with self._lock:
            return int(self._memories.pop(user, {}).get("conversations", 0))
