"""Matrix factorization by alternating least squares."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from simulator.arrays import Floats, Ints
from simulator.recommenders.bias import DAMPING, RatingModel
from simulator.recommenders.neighbours import BLOCK_CELLS
from simulator.recommenders.similarity import as_clicks
from simulator.validation import check_integer, check_number


class Factors(NamedTuple):
    users: Floats
    items: Floats


class MatrixFactorization(RatingModel):
    """One factorization of the ratings that exist, and one of who has which item."""

    def __init__(
        self,
        *,
        factors: int = 15,
        regularization: float = 13.0,
        confidence: float = 6.0,
        sweeps: int = 10,
        damping: float = DAMPING,
        seed: int = 0,
    ) -> None:
        super().__init__(damping=damping)
        self.factors = check_integer("factors", factors)
        self.regularization = check_number("regularization", regularization, may_be_zero=False)
        self.confidence = check_number("confidence", confidence, may_be_zero=False)
        self.sweeps = check_integer("sweeps", sweeps)
        self.seed = check_integer("seed", seed, least=0)

    def score_related(self, item: int) -> Floats:
        return np.asarray(self.directions @ self.directions[item])

    def score_for_user(self, user: int) -> Floats:
        return np.asarray(self.click_factors.items @ self.click_factors.users[user])

    def offsets(self, user: int, items: Ints) -> Floats:
        return np.asarray(self.rating_factors.items[items] @ self.rating_factors.users[user])

    @cached_property
    def rating_factors(self) -> Factors:
        return self._factorize(self.baseline.residuals(self.matrix), stored=1, missing=0)

    @cached_property
    def click_factors(self) -> Factors:
        return self._factorize(as_clicks(self.matrix), stored=self.confidence, missing=1)

    @cached_property
    def directions(self) -> Floats:
        """Item factors, centred and of length 1, so that their products are centred cosines."""
        factors = (self.rating_factors if self.ratings_differ else self.click_factors).items
        centred = factors - factors.mean(axis=1, keepdims=True)
        lengths = np.linalg.norm(centred, axis=1, keepdims=True)
        return np.asarray(centred / np.where(lengths > 0, lengths, 1))

    def _factorize(self, by_user: sparse.csr_array, *, stored: float, missing: float) -> Factors:
        """Least squares in which stored cells have one weight, and missing ones (zeros) another."""
        by_item = by_user.T.tocsr()
        items = np.random.default_rng(self.seed).normal(0, 0.1, (by_item.shape[0], self.factors))
        items[self.popularity == 0] = 0
        for _ in range(self.sweeps):
            users = self._best_factors(by_user, items, stored, missing)
            items = self._best_factors(by_item, users, stored, missing)
        return Factors(users, items)

    def _best_factors(
        self, matrix: sparse.csr_array, fixed: Floats, stored: float, missing: float
    ) -> Floats:
        """Each row's ridge regression. Rows of one length are stacked and solved together."""
        shared = missing * fixed.T @ fixed + self.regularization * np.eye(self.factors)
        targets = stored * (matrix @ fixed)
        best = np.zeros_like(targets)
        lengths = np.diff(matrix.indptr)
        for length in np.unique(lengths[lengths > 0]).tolist():
            alike = np.flatnonzero(lengths == length)
            step = max(1, BLOCK_CELLS // (self.factors * (length + self.factors)))
            for first in range(0, len(alike), step):
                rows = alike[first : first + step]
                known = fixed[matrix.indices[matrix.indptr[rows, None] + np.arange(length)]]
                gram = shared + (stored - missing) * (known.transpose(0, 2, 1) @ known)
                best[rows] = np.linalg.solve(gram, targets[rows, :, None])[..., 0]
        return np.asarray(best)
