"""What a store does, and the one that keeps only profiles, in memory."""

from collections.abc import Iterable
from itertools import chain
from threading import Lock
from typing import Protocol

from advisor.catalog import Catalog
from advisor.errors import AdvisorError
from advisor.moves import Transcript, Undo
from advisor.personalization import Memory, Tally, UserModel
from advisor.personalization.model import NOBODY
from advisor.personalization.statements import (
    Statement,
    is_statement,
    statements_in,
    with_statements,
)


class Store(Protocol):
    def enrol(self, catalog: Catalog) -> None:
        """Make the catalog known, before any conversation about it."""

    def record(self, transcript: Transcript, model: UserModel) -> None:
        """Keep the transcript's last turn. If that takes back the close, unlearn the rest."""

    def memory(self, catalog: str, user: str, model: UserModel) -> Memory:
        """What the model makes of the user's finished conversations, and all their statements."""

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
        self._before_last: dict[str, tuple[str, Memory]] = {}  # a conversation, and the memory
        self._unfinished: dict[str, dict[str, list[Statement]]] = {}  # by user and conversation
        self._tally: Tally = {}
        self._lock = Lock()

    def enrol(self, catalog: Catalog) -> None:
        pass

    def record(self, transcript: Transcript, model: UserModel) -> None:
        user = transcript.user
        with self._lock:
            if transcript.is_reopened:
                conversation, earlier = self._before_last.get(user, ("", {}))
                if conversation != transcript.id:
                    raise AdvisorError(
                        "Only a user's latest choice can be taken back, unless store= names a file."
                    )
                self._remember(user, earlier)
            if transcript.is_finished:
                memory = self._memories.get(user, {})
                self._remember(user, model.learn(memory, transcript))
                self._before_last[user] = transcript.id, memory
                self._unfinished.get(user, {}).pop(transcript.id, None)
            elif any(is_statement(m) or isinstance(m, Undo) for m in transcript.turns[-1].moves):
                self._unfinished.setdefault(user, {})[transcript.id] = statements_in(transcript)

    def _remember(self, user: str, memory: Memory) -> None:
        old, new = self._memories.get(user, {}).get("tally"), memory.get("tally")
        self._memories[user] = memory
        if new is not old:
            self._tally = add_up([self._tally, new or {}], minus=old or {})

    def memory(self, catalog: str, user: str, model: UserModel) -> Memory:
        with self._lock:
            told = chain.from_iterable(self._unfinished.get(user, {}).values())
            return with_statements(self._memories.get(user, {}), told)

    def tally(self, catalog: str, model: UserModel) -> Tally:
        return self._tally

    def transcript(self, conversation: str) -> Transcript | None:
        return None

    def unfinished(self, catalog: str, user: str) -> list[str]:
        return []

    def forget(self, catalog: str, user: str) -> int:
        with self._lock:
            forgotten = self._memories.pop(user, {})
            self._before_last.pop(user, None)
            self._unfinished.pop(user, None)
            self._tally = add_up(memory.get("tally", {}) for memory in self._memories.values())
        return int(forgotten.get("conversations", 0))


def add_up(tallies: Iterable[Tally], minus: Tally = NOBODY) -> Tally:
    total = {key: -figure for key, figure in minus.items()}
    for tally in tallies:
        for key, figure in tally.items():
            total[key] = total.get(key, 0.0) + figure
    return total
