"""A round of a duel, and the user's feedback that decides it."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real

from advisor.errors import AdvisorError
from simulator.duel.presentation import Slot

Weights = Mapping[str, float]


@dataclass(eq=False)
class Round:
    """One comparison of the two sides before one user. The side with more credit wins it.

    Attributes:
        user: The user's id.
        slots: The items shown, or the ids of the two conversations held, each with its side.
        credits: What the first and the second side have earned.
        uncredited: Items that earn nothing, since neither side chose them.
    """

    user: str
    slots: Sequence[Slot]
    credits: list[float] = field(default_factory=lambda: [0.0, 0.0])
    uncredited: Collection[str] = ()
    _counted: set[tuple[str, str]] = field(default_factory=set, repr=False)

    @property
    def outcome(self) -> int:
        """The result: 1 if the first side won, -1 if the second did, and 0 for a tie."""
        return sign(self.credits[0] - self.credits[1])

    def shows(self, item: str) -> bool:
        """Return whether the item is in this round's list."""
        return any(slot.item == item for slot in self.slots)

    def credit(self, item: str, action: str, weight: float) -> None:
        """Credit an action to the side that listed the item. A repeat earns nothing more."""
        if item not in self.uncredited and (item, action) not in self._counted:
            self._counted.add((item, action))
            for slot in self.slots:
                if slot.item == item:
                    self.credits[slot.owner] += weight


def credit_latest(rounds: Sequence[Round], item: str, action: str, weight: float) -> None:
    """Credit an action in the last round that showed its item, if any did."""
    if latest := next((one for one in reversed(rounds) if one.shows(item)), None):
        latest.credit(item, action, weight)


def sign(difference: float) -> int:
    """Return 1, -1 or 0 for a positive, a negative or a negligible difference."""
    difference = round(difference, 9)  # 0.1 + 0.2 ties with 0.3
    return (difference > 0) - (difference < 0)


def check_weights(weights: Weights) -> Weights:
    """Return the weights, or raise if one is not a finite number."""
    for action, weight in weights.items():
        if not isinstance(weight, Real) or not math.isfinite(weight):
            raise AdvisorError(f"The weight of {action} cannot be {weight!r}. Give a number.")
    return weights
