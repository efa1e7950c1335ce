"""What a simulated user is."""

from collections.abc import Sequence
from typing import Protocol

from numpy.random import Generator

from advisor.dialogue import Reply
from advisor.moves import Constraint, UserMove
from simulator.users.tastes import Tastes


class SimulatedUser(Protocol):
    """Made by calling its class with the catalog and a generator of the user's own."""

    tastes: Tastes

    def begin(self, rng: Generator) -> None:
        """Decide what is wanted in the next conversation. Every policy meets the same wishes."""

    @property
    def wishes(self) -> Sequence[Constraint]:
        """What the user wants now, and could say unasked."""

    def respond(self, reply: Reply, rng: Generator) -> list[UserMove]:
        """Answer the open question or offer."""
