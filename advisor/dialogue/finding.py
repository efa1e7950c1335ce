"""One search with no conversation."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from advisor.catalog import Item
from advisor.dialogue import machine
from advisor.dialogue.situation import Situation
from advisor.errors import AdvisorError
from advisor.language import Speaker
from advisor.moves import UserMove
from advisor.personalization import Profile
from advisor.retrieval import Search


@dataclass(frozen=True)
class Found:
    """What `Advisor.find` gives: the best matches, best first, and how many there are in all."""

    items: tuple[Item, ...]
    match_count: int

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON."""
        return {"items": [item.to_dict() for item in self.items], "match_count": self.match_count}


def find(
    search: Search, moves: Iterable[UserMove], profile: Profile, count: int, speaker: Speaker
) -> Found:
    """The matches after the moves. With nobody to ask, a move that cannot be taken is an error."""
    if not isinstance(count, int) or count < 0:
        raise AdvisorError(f"count is how many items to give, such as 10, not {count!r:.60}.")
    search = search.avoiding(profile.history.disliked)
    update = machine.apply(Situation(search, "asking", history=profile.history), moves)
    if update.problems:
        raise AdvisorError(speaker.problem(update.problems[0], search))
    rows = update.search.ranked(profile, count).tolist()
    return Found(tuple(map(update.search.item_at, rows)), update.search.match_count)
