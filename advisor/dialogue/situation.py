"""Where a conversation stands between two turns."""

from typing import NamedTuple

from advisor.moves import ListItems, RecommendItem, SystemMove
from advisor.retrieval import Search


class Situation(NamedTuple):
    search: Search
    state: str = "opening"
    open: SystemMove | None = None  # the question or offer that awaits an answer
    details: tuple[str, ...] = ()  # columns asked for, to give with the next offer
    previous: "Situation | None" = None  # where undo leads

    @property
    def on_show(self) -> tuple[str, ...]:
        """The ids of the items on offer."""
        if isinstance(self.open, RecommendItem):
            return (self.open.item_id,)
        return tuple(dict.fromkeys(self.open.item_ids)) if isinstance(self.open, ListItems) else ()
