"""One user's part of one catalog."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from advisor.moves import Transcript
from advisor.personalization import Memory, Tally, UserModel
from advisor.personalization.choices import DatedChoice
from advisor.personalization.model import NOBODY
from advisor.store.summaries import is_outdated


def key_of(model: UserModel) -> str:
    """A model that is only ever used alone and in memory need not have a key."""
    return getattr(model, "key", "")


@dataclass
class UserData:
    """The memories are by model. `dropped` is what came of transcripts that are no longer held."""

    resumable: list[str] = field(default_factory=list)  # ids, in the order that they began
    finished: list[Transcript] = field(default_factory=list)
    unfinished: dict[str, Transcript] = field(default_factory=dict)
    imported: list[DatedChoice] = field(default_factory=list)  # oldest first
    cached: dict[str, tuple[int, Memory]] = field(default_factory=dict)  # through so many finished
    dropped: dict[str, Memory] = field(default_factory=dict)

    def learned(self, model: UserModel) -> Memory:
        """What the model makes of the finished conversations."""
        key = key_of(model)
        through, memory = self.cached.get(key) or (0, self.dropped.get(key, {}))
        if not self.dropped and is_outdated(memory, model):
            through, memory = 0, {}
        for transcript in self.finished[through:]:
            memory = model.learn(memory, transcript)
        return memory

    def tally(self, key: str) -> Tally:
        """What the user adds to everyone's tally under a model."""
        tally: Tally = self.cached[key][1].get("tally", NOBODY) if key in self.cached else NOBODY
        return tally

    def add_imported(self, choices: Iterable[DatedChoice]) -> None:
        """Put choices in their places by time."""
        timed, latest = [], -math.inf
        for choice in (*self.imported, *choices):
            if choice.time is not None:
                latest = max(latest, choice.time)
            timed.append((latest if choice.time is None else choice.time, choice))
        self.imported = [choice for _, choice in sorted(timed, key=lambda pair: pair[0])]
