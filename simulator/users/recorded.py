"""Users made from real data: they want the items that a person went on to choose."""

from collections.abc import Iterable

from numpy.random import Generator

from advisor.catalog import Catalog
from advisor.dialogue import Reply
from advisor.moves import AcceptItem, Constraint, RejectSuggestion, UserMove
from simulator.users.target import SingleItemUser


class RecordedUser(SingleItemUser):
    """Wants each of `targets` in turn, one to a conversation. Their tastes are unknown."""

    def __init__(self, catalog: Catalog, targets: Iterable[str]) -> None:
        super().__init__(catalog)
        self.later = list(targets)

    def next_target(self, rng: Generator) -> str:
        return self.later.pop(0)

    def value_to_name(self, attribute: str, codes: list[int], rng: Generator) -> int:
        return codes[rng.integers(len(codes))]


class FlexibleUser(RecordedUser):
    """Answers for one target, but also takes a later one that fits what was said."""

    _held: tuple[Constraint, ...] = ()
    _refused: tuple[tuple[Constraint, ...], ...] = ()

    def begin(self, rng: Generator) -> None:
        super().begin(rng)
        self._held, self._refused = (), ()

    def accepts(self, item_id: str) -> bool:
        return item_id == self.target or (
            item_id in self.later
            and self.meets(item_id, *self._held)
            and not any(self.meets(item_id, *suggested) for suggested in self._refused)
        )

    def respond(self, reply: Reply, rng: Generator) -> list[UserMove]:
        self._held = reply.constraints
        moves = super().respond(reply, rng)
        match moves[0]:
            case RejectSuggestion():
                self._refused += (reply.suggested,)
            case AcceptItem(item_id):
                self._swap_for(item_id or (reply.item.id if reply.item else self.target))
        return moves

    def _swap_for(self, chosen: str) -> None:
        """The advisor now knows of that choice, so it must not come up as a target."""
        if chosen != self.target:
            self.later[self.later.index(chosen)], self.target = self.target, chosen


# By what they accept.
RECORDED_USERS = {"target": RecordedUser, "any": FlexibleUser}
