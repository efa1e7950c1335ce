"""The protocol that a simulated user implements."""

from collections.abc import Sequence
from typing import Protocol

from numpy.random import Generator

from advisor.dialogue import Reply
from advisor.errors import AdvisorError
from advisor.moves import Constraint, UserMove
from simulator.users.tastes import Tastes


class SimulatedUser(Protocol):
    """A stand-in for a person, who answers the advisor with moves.

    Its class is called with the catalog and a NumPy generator. It should draw only from the
    generators that it is given, so that a seed repeats a run. It may also have `tastes`, a
    `Tastes`, against which utility and the ranking losses are measured.
    """

    def begin(self, rng: Generator) -> None:
        """Decide what is wanted in the next conversation.

        Args:
            rng: A generator used only for this, so that every policy meets the same wishes.
        """

    @property
    def wishes(self) -> Sequence[Constraint]:
        """The constraints that the user has now, and could state unasked."""

    def respond(self, reply: Reply, rng: Generator) -> list[UserMove]:
        """Answer the advisor's question or offer.

        Args:
            reply: What the advisor has just said.
            rng: The generator for the user's answers.

        Returns:
            The moves of the user's next turn, as moves or their dicts.
        """


def has_tastes(user: SimulatedUser) -> bool:
    """Return whether the user's true preferences are known."""
    return getattr(user, "tastes", None) is not None


def require_tastes(user: SimulatedUser, purpose: str) -> Tastes:
    """Return the user's true preferences, or raise an error that names the `purpose`."""
    tastes: Tastes | None = getattr(user, "tastes", None)
    if tastes is None:
        raise AdvisorError(
            f"{purpose} needs users with tastes, and {type(user).__name__} has none. "
            "Choose another kind of user, or do without."
        )
    return tastes
