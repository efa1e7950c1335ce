"""What a `MemoryStore` holds about one user in one catalog."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from advisor.moves import Transcript
from advisor.personalization import Memory, Tally, UserModel
from advisor.personalization.choices import DatedChoice
from advisor.personalization.model import EMPTY_TALLY
from advisor.store.summaries import has_stale_ids


def model_key(model: UserModel) -> str:
    """Return a user model's key, or "" if it has none, which is allowed in memory."""
    return getattr(model, "key", "")


@dataclass
class UserData:
    """One user's conversations, imported choices and memories."""

    resumable: list[str] = field(default_factory=list)  # ids, in the order that they began
    finished: list[Transcript] = field(default_factory=list)
    unfinished: dict[str, Transcript] = field(default_factory=dict)
    imported: list[DatedChoice] = field(default_factory=list)  # oldest first
    # By model key: how many of `finished` were learned from, and the memory after them.
    cached: dict[str, tuple[int, Memory]] = field(default_factory=dict)
    # By model key: the memory before `finished`, if earlier transcripts are no longer held.
    base_memories: dict[str, Memory] = field(default_factory=dict)

    def current_memory(self, model: UserModel) -> Memory:
        """Return the cached memory, brought up to date with the finished conversations."""
        key = model_key(model)
        through, memory = self.cached.get(key) or (0, self.base_memories.get(key, {}))
        if not self.base_memories and has_stale_ids(memory, model):
            through, memory = 0, {}
        for transcript in self.finished[through:]:
            memory = model.learn(memory, transcript)
        return memory

    def tally(self, key: str) -> Tally:
        """Return the user's tally under the model with this key."""
        _, memory = self.cached.get(key) or (0, {})
        tally: Tally = memory.get("tally", EMPTY_TALLY)
        return tally

    def add_imported(self, choices: Iterable[DatedChoice]) -> None:
        """Insert choices in order of time. One without a time follows all that came before it."""
        timed, latest = [], -math.inf
        for choice in (*self.imported, *choices):
            if choice.time is not None:
                latest = max(latest, choice.time)
            timed.append((latest if choice.time is None else choice.time, choice))
        self.imported = [choice for _, choice in sorted(timed, key=lambda pair: pair[0])]
