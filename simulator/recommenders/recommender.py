"""What a recommender is, for every method that measures one."""

from typing import NamedTuple, Protocol

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.datasets import Event, Events


class Query(NamedTuple):
    """Who is asking, and in a visit, the item that they saw last and what they did with it."""

    user: int | None = None
    item: int | None = None
    action: str | None = None


class Recommender(Protocol):
    """Only `fit` and `score` must be written. A subclass inherits the rest."""

    def fit(self, history: Events) -> None:
        """Start afresh from these events, which may be none. They list every user and item id."""

    def score(self, query: Query) -> Floats:
        """A score for every item, higher being better; NaN for one that it cannot recommend."""

    def predict(self, user: int, items: Ints) -> Floats:
        """The user's likely ratings of the items; NaN where it has no prediction."""
        return np.full(len(items), np.nan)

    def observe(self, event: Event) -> None:
        """Learn from one more event."""
        return
