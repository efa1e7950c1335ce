"""The same advice for everyone: what comes up most."""

import numpy as np

from simulator.arrays import Floats
from simulator.datasets.events import Event, Events
from simulator.recommenders.recommender import Query, Recommender


class Popular(Recommender):
    """Scores an item by its number of events. Repeats count."""

    def __init__(self) -> None:
        self.counts: Floats = np.zeros(0)

    def fit(self, history: Events) -> None:
        self.counts = np.bincount(history.items, minlength=len(history.item_ids)).astype(float)

    def score(self, query: Query) -> Floats:
        return self.counts.copy()

    def observe(self, event: Event) -> None:
        self.counts[event.item] += 1
