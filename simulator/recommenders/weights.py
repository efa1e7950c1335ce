"""Interpolation weights: item-based filtering in which the similarities are learned."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from simulator.arrays import Floats, Ints
from simulator.recommenders.bias import DAMPING, RatingModel
from simulator.recommenders.neighbours import POOL, Neighbours
from simulator.recommenders.regression import regress_clicks, regress_ratings
from simulator.recommenders.similarity import Similarity
from simulator.validation import check_integer, check_number


class InterpolationWeights(RatingModel):
    """A ridge regression for each item on its neighbours.

    The penalty is `regularization` (λ) for each of the item's raters, plus `caution`, without
    which an item with few raters would be fitted exactly.
    """

    def __init__(
        self,
        *,
        neighbours: int = 15,
        regularization: float = 0.05,
        caution: float = 50.0,
        pool: int = POOL,
        damping: float = DAMPING,
    ) -> None:
        super().__init__(damping=damping)
        self.neighbours = check_integer("neighbours", neighbours)
        self.regularization = check_number("regularization", regularization)
        self.caution = check_number("caution", caution, may_be_zero=False)
        self.pool = check_integer("pool", pool)

    def score_related(self, item: int) -> Floats:
        """Positive weights first. The other items follow by cosine, so a long list has no ties."""
        if self.ratings_differ:
            others, weights = self.nearest.items[item], self.rating_weights[item]
        else:
            others, weights = self.click_weights.items[item], self.click_weights.strengths[item]
        scores = self.cosine.row(item) - 1
        scores[others[weights > 0]] = weights[weights > 0]
        return scores

    def score_for_user(self, user: int) -> Floats:
        return np.asarray(self.influence[self.row(user)[0]].sum(axis=0), float)

    def offsets(self, user: int, items: Ints) -> Floats:
        rows, columns, residuals = self.nearest.nearest_rated(
            items, *self.residuals_of(user), self.neighbours
        )
        terms = self.rating_weights[items[rows], columns] * residuals
        return np.bincount(rows, terms, len(items)).astype(float)

    @cached_property
    def cosine(self) -> Similarity:
        return Similarity.cosine(self.matrix, centred=False)

    @cached_property
    def nearest(self) -> Neighbours:
        return Neighbours.from_similarity(self.cosine, max(self.pool, self.neighbours))

    @property
    def penalties(self) -> Floats:
        return np.asarray(self.regularization * np.diff(self.cosine.by_item.indptr) + self.caution)

    @cached_property
    def rating_weights(self) -> NDArray[np.float32]:
        residuals = self.baseline.residuals(self.matrix)
        return regress_ratings(residuals, self.nearest, self.neighbours, self.penalties)

    @cached_property
    def click_weights(self) -> Neighbours:
        by_item = Similarity.counts(self.matrix).by_item
        return regress_clicks(by_item, self.nearest, self.neighbours, self.penalties)

    @cached_property
    def influence(self) -> sparse.csr_array:
        """Row j holds the click weight that each item gives to j."""
        items, weights = self.click_weights.items, self.click_weights.strengths
        targets = np.arange(len(items)).repeat(items.shape[1])
        return sparse.csr_array((weights.ravel(), (items.ravel(), targets)), (len(items),) * 2)
