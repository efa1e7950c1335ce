"""The base class of simulated users who know what they want, and answer truthfully."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from advisor.catalog import Catalog, Rows
from advisor.dialogue import Reply
from advisor.moves import (
    AcceptItem,
    AcceptRelax,
    AcceptSuggestion,
    AttemptConstrain,
    Constraint,
    ListItems,
    ProvideRelax,
    Quit,
    RecommendItem,
    RejectConstrain,
    RejectItem,
    RejectRelax,
    RejectSuggestion,
    SuggestConstraints,
    SuggestRelax,
    UserMove,
)
from advisor.retrieval.filtering import filter_by_constraints
from simulator.users.offers import answer_offer

REASON_CHANCE = 0.5  # the chance of giving one reason with a refusal


class TruthfulUser(ABC):
    """A user who has a goal for each conversation, and answers every question by it.

    Attributes:
        goal: The user's constraints, by attribute.
        expendable: If no item meets the goal, the attribute whose wish the user would give up.
    """

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.goal: dict[str, Constraint] = {}
        self.expendable: str | None = None
        self._seen: list[str] = []

    def begin(self, rng: Generator) -> None:
        """Forget the last conversation, and draw a new goal."""
        self.goal, self.expendable, self._seen = {}, None, []
        self.draw_goal(rng)

    @abstractmethod
    def draw_goal(self, rng: Generator) -> None:
        """Fill in `goal` for the next conversation."""

    @property
    def wishes(self) -> Sequence[Constraint]:
        """The constraints of the goal."""
        return list(self.goal.values())

    def accepts(self, item_id: str) -> bool:
        """Return whether the user would take the item: by default, if it meets the goal."""
        return not self._unmet_wishes(item_id)

    def respond(self, reply: Reply, rng: Generator) -> list[UserMove]:
        """Answer by the goal. A refusal may come with one reason."""
        self._seen += [item.id for item in (reply.item, *reply.items) if item]
        match reply.move.open:
            case AttemptConstrain(attribute):
                return [self.goal.get(attribute, RejectConstrain(attribute))]
            case RecommendItem(item_id) as offer:
                verdict = answer_offer(offer, self.accepts)
                if isinstance(verdict[0], AcceptItem):
                    return verdict
                return [*verdict, *sample_reason(self._unmet_wishes(item_id), rng)]
            case ListItems(item_ids):
                if chosen := next(filter(self.accepts, item_ids), None):
                    return [AcceptItem(chosen)]
                return [RejectItem(), *sample_reason(self._unmet_wishes(item_ids[0]), rng)]
            case SuggestConstraints():
                return self.answer_suggestion(reply, rng)
            case SuggestRelax(attribute, _, others) if self._can_give_up(attribute, *others):
                for name in (attribute, *others):
                    self._give_up(name)
                return [AcceptRelax()]
            case SuggestRelax():
                return self._corrections(reply) or [RejectRelax()]
        return self._corrections(reply) or [self._last_resort()]

    def answer_suggestion(self, reply: Reply, rng: Generator) -> list[UserMove]:
        """Accept suggested constraints, unless they go against the goal."""
        wrong = [self.goal[c.attribute] for c in reply.suggested if self._conflicts(c)]
        return [RejectSuggestion(), *sample_reason(wrong, rng)] if wrong else [AcceptSuggestion()]

    def meets(self, item_id: str, *wishes: Constraint) -> bool:
        """Return whether an item meets all of these wishes."""
        return bool(
            len(
                filter_by_constraints(
                    self.catalog, wishes, np.array([self.catalog.row_of(item_id)])
                )
            )
        )

    def matching_rows(self, *wishes: Constraint) -> Rows:
        """Return the catalog's rows that meet all of these wishes."""
        return filter_by_constraints(self.catalog, wishes, self.catalog.rows)

    def _unmet_wishes(self, item_id: str) -> list[Constraint]:
        return [wish for wish in self.goal.values() if not self.meets(item_id, wish)]

    def _conflicts(self, other: Constraint) -> bool:
        """Return whether a constraint lets in an item that the goal's wish does not."""
        wish = self.goal.get(other.attribute)
        if wish is None or wish == other:
            return False
        return len(self.matching_rows(other, wish)) < len(self.matching_rows(other))

    def _can_give_up(self, *attributes: str) -> bool:
        return all(name not in self.goal or name == self.expendable for name in attributes)

    def _give_up(self, attribute: str) -> None:
        if attribute == self.expendable:
            del self.goal[attribute]
            self.expendable = None

    def _corrections(self, reply: Reply) -> list[UserMove]:
        """Return moves that correct the constraints that the advisor has wrong."""
        return [
            self.goal.get(held.attribute, ProvideRelax(held.attribute))
            for held in reply.constraints
            if self._is_too_narrow(held)
        ]

    def _is_too_narrow(self, held: Constraint) -> bool:
        """Return whether a constraint is unwanted, or rules out an item that the goal allows."""
        wish = self.goal.get(held.attribute)
        return wish is None or len(self.matching_rows(held, wish)) < len(self.matching_rows(wish))

    def _last_resort(self) -> UserMove:
        """Give up the expendable wish, and go back to an earlier offer if that will now do."""
        expendable = self.expendable
        if expendable:
            self._give_up(expendable)
        if earlier := next(filter(self.accepts, self._seen), None):
            return AcceptItem(earlier)
        return ProvideRelax(expendable) if expendable else Quit()


def sample_reason(reasons: list[Constraint], rng: Generator) -> list[Constraint]:
    """Return one of the reasons for a refusal, with the chance REASON_CHANCE, or else none."""
    return [reasons[rng.integers(len(reasons))]] if reasons and rng.random() < REASON_CHANCE else []
