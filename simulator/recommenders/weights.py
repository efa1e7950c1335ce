"""Interpolation weights: item-based filtering in which the similarities are learned."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from simulator.datasets.events import Floats, Ints
from simulator.recommenders.bias import DAMPING, RatingModel
from simulator.recommenders.neighbours import BLOCK_CELLS, POOL, Neighbours
from simulator.recommenders.settings import amount, whole_number
from simulator.recommenders.similarity import Similarity

_TOLERANCE = 1e-5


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
        self.neighbours = whole_number("neighbours", neighbours)
        self.regularization = amount("regularization", regularization)
        self.caution = amount("caution", caution, may_be_zero=False)
        self.pool = whole_number("pool", pool)

    def related_to(self, item: int) -> Floats:
        """Positive weights first. The other items follow by cosine, so a long list has no ties."""
        if self.ratings_differ:
            others, weights = self.nearest.items[item], self.rating_weights[item]
        else:
            others, weights = self.click_weights.items[item], self.click_weights.strengths[item]
        scores = self.cosine.to(item) - 1
        scores[others[weights > 0]] = weights[weights > 0]
        return scores

    def for_user(self, user: int) -> Floats:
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
        return Neighbours.by(self.cosine, max(self.pool, self.neighbours))

    @property
    def penalties(self) -> Floats:
        return np.asarray(self.regularization * np.diff(self.cosine.by_item.indptr) + self.caution)

    @cached_property
    def rating_weights(self) -> NDArray[np.float32]:
        """Laid out like `nearest`. All the regressions are solved as one sparse system."""
        weights = np.zeros_like(self.nearest.strengths)
        design = sparse.vstack([self._design(user) for user in self._active_users()], "csr")
        used = np.zeros(weights.size, bool)
        used[design.indices] = True
        cells = np.flatnonzero(used)
        design = design[:, cells]
        penalties = self.penalties[cells // weights.shape[1]].astype(np.float32)
        normal = LinearOperator(
            (len(cells), len(cells)),
            lambda w: design.T @ (design @ w) + penalties * w,
            dtype=np.float32,
        )
        residuals = self.baseline.residuals(self.matrix).data.astype(np.float32)
        weights.flat[cells] = cg(normal, design.T @ residuals, rtol=_TOLERANCE, maxiter=200)[0]
        return weights

    def _active_users(self) -> list[int]:
        return list(np.flatnonzero(np.diff(self.matrix.indptr)))

    def _design(self, user: int) -> sparse.csr_array:
        """A row for each of the user's ratings and a column for each weight."""
        rated, residuals = self.residuals_of(user)
        rows, columns, known = self.nearest.nearest_rated(rated, rated, residuals, self.neighbours)
        cells = rated[rows] * self.nearest.items.shape[1] + columns
        starts = rows.searchsorted(np.arange(len(rated) + 1))
        return sparse.csr_array(
            (known.astype(np.float32), cells.astype(np.int32), starts.astype(np.int32)),
            (len(rated), self.nearest.items.size),
        )

    @cached_property
    def click_weights(self) -> Neighbours:
        """Whether a user has an item, regressed over all users on having its neighbours."""
        items = self.nearest.items[:, : self.neighbours]
        real = self.nearest.strengths[:, : self.neighbours] > 0
        by_item, penalties = Similarity.counts(self.matrix).by_item, self.penalties
        weights = np.zeros(items.shape, np.float32)
        groups = np.column_stack([np.arange(len(items)), items])
        step = max(1, BLOCK_CELLS // (by_item.shape[1] * groups.shape[1] + groups.shape[1] ** 2))
        for first in range(0, len(items), step):
            part = slice(first, first + step)
            counts = _co_counts(by_item, groups[part])
            gram = counts[:, 1:, 1:] * real[part, None, :] * real[part, :, None]
            gram += penalties[part, None, None] * np.eye(items.shape[1])
            weights[part] = np.linalg.solve(gram, counts[:, 1:, :1] * real[part, :, None])[..., 0]
        return Neighbours(items, weights)

    @cached_property
    def influence(self) -> sparse.csr_array:
        """Row j holds the click weight that each item gives to j."""
        items, weights = self.click_weights.items, self.click_weights.strengths
        targets = np.arange(len(items)).repeat(items.shape[1])
        return sparse.csr_array((weights.ravel(), (items.ravel(), targets)), (len(items),) * 2)


def _co_counts(by_item: sparse.csr_array, groups: Ints) -> Floats:
    """For each group of items, a square of the numbers of users that two of them share."""
    count, width = groups.shape
    rows, users = by_item[groups.ravel()].tocoo(), by_item.shape[1]
    # Each group gets its own copy of the users, so one product gives every square and no more.
    apart = sparse.csr_array(
        (rows.data, (rows.row, rows.row // width * users + rows.col)), (groups.size, count * users)
    )
    shared = (apart @ apart.T).tocoo()
    squares = np.zeros((groups.size, width))
    squares[shared.row, shared.col % width] = shared.data
    return squares.reshape(count, width, width)
