"""Simulated users made from real data, who want the items that a person went on to choose."""

from collections.abc import Iterable

from numpy.random import Generator

from advisor.catalog import Catalog
from advisor.dialogue import Reply
from advisor.moves import AcceptItem, Constraint, RejectSuggestion, UserMove
from simulator.users.target import SingleItemUser


class RecordedUser(SingleItemUser):
    """A user who wants each of `targets` in turn, one to a conversation, and has no tastes."""

    def __init__(self, catalog: Catalog, targets: Iterable[str]) -> None:
        super().__init__(catalog)
        self.later = list(targets)

    def next_target(self, rng: Generator) -> str:
        """Take the next of the recorded targets."""
        return self.later.pop(0)

    def value_to_name(self, attribute: str, codes: list[int], rng: Generator) -> int:
        """Choose one of the target's values at random."""
        return codes[rng.integers(len(codes))]


class FlexibleUser(RecordedUser):
    """A user who answers for one target, but also takes a later one that fits what was said."""

    _held: tuple[Constraint, ...] = ()
    _refused: tuple[tuple[Constraint, ...], ...] = ()

    def begin(self, rng: Generator) -> None:
        """Take the next target, and forget what was said in the last conversation."""
        super().begin(rng)
        self._held, self._refused = (), ()

    def accepts(self, item_id: str) -> bool:
        """Accept the target, or a later one that meets the wishes and no refused suggestion."""
        return item_id == self.target or (
            item_id in self.later
            and self.meets(item_id, *self._held)
            and not any(self.meets(item_id, *suggested) for suggested in self._refused)
        )

    def respond(self, reply: Reply, rng: Generator) -> list[UserMove]:
        """Answer for the target, and keep track of what was agreed, refused and chosen."""
        self._held = reply.constraints
        moves = super().respond(reply, rng)
        match moves[0]:
            case RejectSuggestion():
                self._refused += (reply.suggested,)
            case AcceptItem(item_id):
                self._swap_for(item_id or (reply.item.id if reply.item else self.target))
        return moves

    def _swap_for(self, chosen: str) -> None:
        """Swap a chosen later target with this one, as the advisor now knows of that choice."""
        if chosen != self.target:
            self.later[self.later.index(chosen)], self.target = self.target, chosen


# By what they accept.
RECORDED_USERS = {"target": RecordedUser, "any": FlexibleUser}
