"""What an interpreter is told of the conversation so far."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from advisor.catalog import Catalog
from advisor.moves import (
    AttemptConstrain,
    Clarify,
    CompareItems,
    Constraint,
    ListItems,
    Problem,
    ProvideDetail,
    ProvideValues,
    RecommendItem,
    Rule,
    SuggestRelax,
    SystemMove,
    Unclear,
    UserMove,
    alternative_item_ids,
    offered_item_ids,
    shown_item_ids,
)
from advisor.moves.constraint import merge_values
from advisor.personalization.history import History
from advisor.retrieval import Search


@dataclass(frozen=True)
class Context:
    """The state of a conversation, in which an utterance is read.

    Attributes:
        after: The advisor's last move; None before the first.
        search: The search so far.
        time: The time, in seconds since 1970.
        listed: The list as it was last shown, in any earlier turn.
        topic: The id of the item last asked about.
        offers: The ids of all offers and listed items so far, in order.
        history: What is remembered of the user's earlier conversations.
        last_moves: The moves of the last turn that changed something.
        mentioned: The ids of all alternatives so far, in order.
        last_offer: The last offer, unless a list has come since.
    """

    after: SystemMove | None
    search: Search
    time: float
    listed: ListItems | None = None
    topic: str | None = None
    offers: tuple[str, ...] = ()
    history: History = field(default_factory=History)
    last_moves: tuple[UserMove, ...] = ()
    mentioned: tuple[str, ...] = ()
    last_offer: RecommendItem | None = None

    @classmethod
    def fresh(cls, catalog: Catalog, after: SystemMove | None, time: float) -> Self:
        """Return the context of an unknown user who has wished for nothing yet."""
        search = Search(catalog, catalog.rows)
        return cls(after, search.restarted() if catalog.stock else search, time)

    @property
    def open(self) -> SystemMove | None:
        """The question or offer that awaits an answer."""
        return self.after.open if self.after else None

    @property
    def rules(self) -> dict[str, Rule]:
        """The user's standing rules by key, with any that are set aside today."""
        return {**self.history.rules, **self.search.all_rules}

    @cached_property
    def asked(self) -> str | None:
        """The attribute under discussion, if any."""
        about = self.after if isinstance(self.after, ProvideValues) else self.open
        if isinstance(about, AttemptConstrain | SuggestRelax | ProvideValues):
            return about.attribute
        return None

    @property
    def is_question(self) -> bool:
        """Whether a value of the attribute under discussion is the expected reply."""
        is_relaxing = isinstance(self.open, SuggestRelax) and self.open.attribute == self.asked
        return self.asked is not None and not is_relaxing

    @cached_property
    def on_show(self) -> tuple[str, ...]:
        """The ids of the items on offer, or of the one that was chosen."""
        return offered_item_ids(self.open)

    @property
    def alternatives(self) -> tuple[str, ...]:
        """The ids of the open offer's alternatives."""
        return alternative_item_ids(self.open)

    @cached_property
    def options(self) -> tuple[str, ...]:
        """The ids of the latest offer and its alternatives, in order; empty if it had none."""
        offer = self.open if isinstance(self.open, RecommendItem | ListItems) else self.last_offer
        return shown_item_ids(offer) if alternative_item_ids(offer) else ()

    def as_list(self) -> Self:
        """Return the context as if the offer and its alternatives had been shown as a list."""
        return replace(self, after=ListItems(self.options), topic=None)

    @property
    def compared(self) -> tuple[str, ...]:
        """The ids of the items that were just compared, if any were."""
        return self.after.item_ids if isinstance(self.after, CompareItems) else ()

    @property
    def last_list(self) -> ListItems | None:
        """The list on show, or else the last one that was."""
        return self.open if isinstance(self.open, ListItems) else self.listed

    @property
    def offered(self) -> tuple[str, ...]:
        """The ids of the items in the last list, or else of all offers so far."""
        if self.last_list:
            return self.last_list.item_ids
        return tuple(item for item in self.seen if item not in self.only_mentioned)

    @property
    def numbered(self) -> tuple[str, ...]:
        """The ids of the items that "the second one" counts among."""
        return self.options or self.offered

    @cached_property
    def only_mentioned(self) -> set[str]:
        """The ids of the items that were named as alternatives, but never offered or listed."""
        return {*self.mentioned, *self.alternatives}.difference(self.offers, self.on_show)

    @property
    def seen(self) -> tuple[str, ...]:
        """The ids of all items that have been shown or named to the user."""
        listed = self.last_list.item_ids if self.last_list else ()
        earlier = (item for item in self.offers if item not in self.on_show)
        shown = (*listed, *earlier, *self.search.rejected, *self.on_show)
        return tuple(dict.fromkeys([*shown, *self.mentioned, *self.alternatives]))

    @property
    def focus(self) -> str | None:
        """The id of the item last described, unless it is simply the one on offer."""
        described = self.after.item_id if isinstance(self.after, ProvideDetail) else self.topic
        return None if (described,) == self.on_show else described

    @property
    def has_item(self) -> bool:
        """Whether there is an item that "it" could refer to."""
        return bool(self.on_show or self.focus)

    @property
    def is_confirming(self) -> bool:
        """Whether the advisor has just asked if the user is taking an item."""
        return self._being_clarified(Problem.UNSURE_CHOICE) is not None

    @property
    def choices(self) -> tuple[Constraint, ...]:
        """The constraints that the user was just asked to choose between."""
        ambiguity = self._being_clarified(Problem.AMBIGUOUS)
        return ambiguity.choices if ambiguity else ()

    def _being_clarified(self, problem: Problem) -> Unclear | None:
        problems = self.after.problems if isinstance(self.after, Clarify) else ()
        return next((unclear for unclear in problems if unclear.problem is problem), None)

    def merge_exclusions(self, moves: list[UserMove]) -> list[UserMove]:
        """Return the moves, with their exclusions joined to the constraints of earlier turns.

        An exclusion adds to the wish before it. In a column that lists several values, it also
        outlasts the next wish.
        """
        return [self._with_old_wish(m) if isinstance(m, Constraint) else m for m in moves]

    def _with_old_wish(self, wish: Constraint) -> Constraint:
        old = self.search.constraints.get(wish.attribute)
        if old is None or wish.soft or wish.always:
            return wish
        if wish.is_exclusion:
            return replace(wish, also=True)
        if self.search.catalog.columns[wish.attribute].holds_several:
            return replace(
                wish, none_of=merge_values(old.none_of, wish.none_of, without=wish.wanted)
            )
        return wish
