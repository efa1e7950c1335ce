"""The popularity baseline, which recommends the same items to everyone."""

import numpy as np

from simulator.arrays import Floats
from simulator.datasets.events import Event, Events
from simulator.recommenders.recommender import Query, Recommender


class Popular(Recommender):
    """A recommender that counts each item's events. Repeats count."""

    def __init__(self) -> None:
        self.counts: Floats = np.zeros(0)

    def fit(self, history: Events) -> None:
        """Count each item's events."""
        self.counts = np.bincount(history.items, minlength=len(history.item_ids)).astype(float)

    def score(self, query: Query) -> Floats:
        """Score items by their number of events, whatever the query."""
        return self.counts.copy()

    def observe(self, event: Event) -> None:
        """Count one more event."""
        self.counts[event.item] += 1
