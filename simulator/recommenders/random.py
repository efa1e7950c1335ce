"""The random baseline, which any recommender should beat."""

import hashlib

import numpy as np

from simulator.arrays import Floats
from simulator.datasets.events import Events
from simulator.recommenders.recommender import Query, Recommender
from simulator.validation import check_integer


class RandomRecommender(Recommender):
    """A recommender that scores items at random."""

    def __init__(self, *, seed: int = 0) -> None:
        self.seed = check_integer("seed", seed, least=0)
        self.item_count = 0

    def fit(self, history: Events) -> None:
        """Note how many items there are."""
        self.item_count = len(history.item_ids)

    def score(self, query: Query) -> Floats:
        """Draw uniform scores that depend on the seed and the query, not on the order of asking."""
        # Not hash(), which differs between processes, nor repr(), which tells NumPy's ints apart.
        key = f"{self.seed} {query.user} {query.item} {query.action}"
        digest = hashlib.blake2b(key.encode(), digest_size=16).digest()
        return np.random.default_rng(int.from_bytes(digest)).random(self.item_count)
