"""The steps of Robbes's Algorithm 1 that a user may supply, and the built-in ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from advisor.errors import AdvisorError
from simulator.arrays import Floats, Ints
from simulator.datasets.events import Event
from simulator.recommenders import Query, Recommender

# Given an event and the one before it in its visit, if any: is it to be predicted?
Interest = Callable[[Event, Event | None], bool]
# A score for every item. It is never shown the event that it predicts.
Prediction = Callable[[Recommender, Query], Floats]


class Measure(Protocol):
    """A measure of how accurate one predicted list is."""

    @property
    def length(self) -> int:
        """The length of the list that it needs."""

    def __call__(self, listed: Sequence[int], coming: Ints) -> Mapping[str, float]:
        """Measure one list.

        Args:
            listed: The positions of the predicted items, best first; at most `length` of them.
            coming: The item of the event that was predicted, and then the rest of its visit's.

        Returns:
            Figures by the name of their metric. NaN means that one does not apply.
        """


@dataclass(frozen=True)
class Hit:
    """The measure of whether the item is in a list of `length`, and of its reciprocal rank.

    >>> Hit(3)([7, 8, 9], np.array([8, 7]))
    {'hit_rate': 1.0, 'mrr': 0.5}
    """

    length: int = 10

    def __post_init__(self) -> None:
        _check_length(self.length, "--top")

    def __call__(self, listed: Sequence[int], coming: Ints) -> dict[str, float]:
        item = coming.item(0)
        weight = 1 / (listed.index(item) + 1) if item in listed else 0.0
        return {"hit_rate": float(weight > 0), "mrr": weight}


@dataclass(frozen=True)
class Overlap:
    """The measure of what share of the visit's next `length` distinct items a list holds.

    >>> Overlap(2)([7, 9], np.array([7, 7, 8, 9]))
    {'overlap': 0.5}
    """

    length: int

    def __post_init__(self) -> None:
        _check_length(self.length, "--next")

    def __call__(self, listed: Sequence[int], coming: Ints) -> dict[str, float]:
        wanted: set[int] = set()
        for item in coming:
            wanted.add(int(item))
            if len(wanted) == self.length:
                break
        return {"overlap": len(wanted.intersection(listed)) / len(wanted)}


def _check_length(length: int, option: str) -> None:
    if not isinstance(length, int | np.integer) or length < 1:
        raise AdvisorError(f"A list cannot hold {length!r} items. Give {option} 1 or more.")


def default_prediction(recommender: Recommender, query: Query) -> Floats:
    """Return the recommender's own scores for the query."""
    return recommender.score(query)
