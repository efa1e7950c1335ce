"""Item-based collaborative filtering."""

from functools import cached_property

import numpy as np

from simulator.datasets.events import Floats, Ints
from simulator.recommenders.bias import DAMPING, RatingModel
from simulator.recommenders.neighbours import POOL, Neighbours
from simulator.recommenders.settings import amount, switch, whole_number
from simulator.recommenders.similarity import Similarity


class ItemBased(RatingModel):
    """Items are alike by the centred cosine of their ratings, or the cosine of their clicks."""

    def __init__(
        self,
        *,
        shrink: bool = False,
        neighbours: int = 30,
        pool: int = POOL,
        caution: float = 1.5,
        damping: float = DAMPING,
    ) -> None:
        super().__init__(damping=damping)
        self.shrink = switch("shrink", shrink)
        self.neighbours = whole_number("neighbours", neighbours)
        self.pool = whole_number("pool", pool)
        self.caution = amount("caution", caution)

    def related_to(self, item: int) -> Floats:
        return self.similarity.to(item)

    def for_user(self, user: int) -> Floats:
        return self.by_clicks.votes(self.row(user)[0])

    def offsets(self, user: int, items: Ints) -> Floats:
        rows, columns, residuals = self.by_ratings.nearest_rated(
            items, *self.residuals_of(user), self.neighbours
        )
        similarities = self.by_ratings.strengths[items[rows], columns]
        evidence = np.bincount(rows, similarities, len(items)) + self.caution
        total = np.bincount(rows, similarities * residuals, len(items))
        return total / np.where(evidence > 0, evidence, 1)

    @cached_property
    def similarity(self) -> Similarity:
        return Similarity.cosine(self.matrix, centred=self.ratings_differ, shrink=self.shrink)

    @cached_property
    def by_ratings(self) -> Neighbours:
        return Neighbours.by(self.similarity, self.pool)

    @cached_property
    def by_clicks(self) -> Neighbours:
        cosine = Similarity.cosine(self.matrix, centred=False, shrink=self.shrink)
        return Neighbours.by(cosine, self.neighbours)
