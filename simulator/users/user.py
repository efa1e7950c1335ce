"""What a simulated user is."""

from collections.abc import Sequence
from typing import Protocol

from numpy.random import Generator

from advisor.dialogue import Reply
from advisor.errors import AdvisorError
from advisor.moves import Constraint, UserMove
from simulator.users.tastes import Tastes


class SimulatedUser(Protocol):
    """Made by calling its class with the catalog and a generator of the user's own.

    It may also have `tastes`, a `Tastes`, the truth behind utility and the ranking losses.
    """

    def begin(self, rng: Generator) -> None:
        """Decide what is wanted in the next conversation. Every policy meets the same wishes."""

    @property
    def wishes(self) -> Sequence[Constraint]:
        """What the user wants now, and could say unasked."""

    def respond(self, reply: Reply, rng: Generator) -> list[UserMove]:
        """Answer the open question or offer."""


def has_tastes(user: SimulatedUser) -> bool:
    """Whether the user's true preferences are known."""
    return getattr(user, "tastes", None) is not None


def require_tastes(user: SimulatedUser, purpose: str) -> Tastes:
    """The user's true preferences, for a `purpose` that cannot do without them."""
    tastes: Tastes | None = getattr(user, "tastes", None)
    if tastes is None:
        raise AdvisorError(
            f"{purpose} needs users with tastes, and {type(user).__name__} has none. "
            "Choose another kind of user, or do without."
        )
    return tastes
