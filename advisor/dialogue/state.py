"""The state of a conversation between two turns."""

from typing import NamedTuple

from advisor.moves import ListItems, RecommendItem, SystemMove, UserMove, offered_item_ids
from advisor.personalization.history import History
from advisor.retrieval import Search

_NO_HISTORY = History()


class DialogueState(NamedTuple):
    """Everything about a conversation that the next turn depends on."""

    search: Search
    state: str = "opening"
    open: SystemMove | None = None  # the question or offer that awaits an answer
    details: tuple[str, ...] = ()  # columns asked for, to give with the next offer
    previous: "DialogueState | None" = None  # where undo leads
    listed: ListItems | None = None  # the list as last shown
    topic: str | None = None  # the item last asked about, until something new is proposed
    offers: tuple[str, ...] = ()  # the ids of all offers and listed items so far, in order
    history: History = _NO_HISTORY  # of the user's earlier conversations
    is_for_other: bool = False  # so that the user's own rules and tastes do not apply
    last_moves: tuple[UserMove, ...] = ()  # of the last turn that changed something
    mentioned: tuple[str, ...] = ()  # the ids of all alternatives so far, in order
    last_offer: RecommendItem | None = None  # unless a list has come since

    @property
    def offered_ids(self) -> tuple[str, ...]:
        """The ids of the items on offer, or of the one that was chosen."""
        return offered_item_ids(self.open)
