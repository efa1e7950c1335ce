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
    """A recommender that fits a ridge regression of each item on its neighbours.

    Args:
        neighbours: How many of the nearest items each regression uses.
        regularization: The penalty (λ) for each of the item's raters.
        caution: A fixed penalty, without which an item with few raters would be fitted exactly.
        pool: How many neighbours are kept for each item, among which to find a user's rated ones.
        damping: Pulls the baseline's biases towards 0.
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
        """Score items by their positive weight, and the rest below those by cosine."""
        if self.ratings_differ:
            others, weights = self.nearest.items[item], self.rating_weights[item]
        else:
            others, weights = self.click_weights.items[item], self.click_weights.strengths[item]
        scores = self.cosine.row(item) - 1
        scores[others[weights > 0]] = weights[weights > 0]
        return scores

    def score_for_user(self, user: int) -> Floats:
        """Score items by the click weights that they give to the user's items."""
        return np.asarray(self.influence[self.row(user)[0]].sum(axis=0), float)

    def offsets(self, user: int, items: Ints) -> Floats:
        """Sum the user's residuals on each item's neighbours, times their weights."""
        rows, columns, residuals = self.nearest.nearest_rated(
            items, *self.residuals_of(user), self.neighbours
        )
        terms = self.rating_weights[items[rows], columns] * residuals
        return np.bincount(rows, terms, len(items)).astype(float)

    @cached_property
    def cosine(self) -> Similarity:
        """The cosine of clicks, by which neighbours are chosen."""
        return Similarity.cosine(self.matrix, centred=False)

    @cached_property
    def nearest(self) -> Neighbours:
        """Each item's pool of neighbours."""
        return Neighbours.from_similarity(self.cosine, max(self.pool, self.neighbours))

    @property
    def penalties(self) -> Floats:
        """The ridge penalty of each item's regression."""
        return np.asarray(self.regularization * np.diff(self.cosine.by_item.indptr) + self.caution)

    @cached_property
    def rating_weights(self) -> NDArray[np.float32]:
        """The weights that predict a rating's residual, laid out like `nearest`."""
        residuals = self.baseline.residuals(self.matrix)
        return regress_ratings(residuals, self.nearest, self.neighbours, self.penalties)

    @cached_property
    def click_weights(self) -> Neighbours:
        """The weights that predict having an item, as its neighbours' strengths."""
        by_item = Similarity.counts(self.matrix).by_item
        return regress_clicks(by_item, self.nearest, self.neighbours, self.penalties)

    @cached_property
    def influence(self) -> sparse.csr_array:
        """The click weights as a matrix, whose row j holds the weight that each item gives j."""
        items, weights = self.click_weights.items, self.click_weights.strengths
        targets = np.arange(len(items)).repeat(items.shape[1])
        return sparse.csr_array((weights.ravel(), (items.ravel(), targets)), (len(items),) * 2)
