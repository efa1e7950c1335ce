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
    """The latent factors, with a row for each user and a row for each item."""

    users: Floats
    items: Floats


class MatrixFactorization(RatingModel):
    """Two factorizations: one of the known ratings, and one of who has which item.

    Args:
        factors: How many latent factors there are.
        regularization: The penalty on the factors' squared size.
        confidence: The weight of an item that a user has, where one that they lack weighs 1.
        sweeps: How many rounds of alternating least squares to run.
        damping: Pulls the baseline's biases towards 0.
        seed: Decides the starting factors.
    """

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
        """Score items by the centred cosine of their factors to this one's."""
        return np.asarray(self.directions @ self.directions[item])

    def score_for_user(self, user: int) -> Floats:
        """Score items by the product of their click factors and the user's."""
        return np.asarray(self.click_factors.items @ self.click_factors.users[user])

    def offsets(self, user: int, items: Ints) -> Floats:
        """Multiply the items' rating factors by the user's."""
        return np.asarray(self.rating_factors.items[items] @ self.rating_factors.users[user])

    @cached_property
    def rating_factors(self) -> Factors:
        """The factors of the known ratings, less their baseline."""
        return self._factorize(self.baseline.residuals(self.matrix), stored=1, missing=0)

    @cached_property
    def click_factors(self) -> Factors:
        """The factors of who has which item."""
        return self._factorize(as_clicks(self.matrix), stored=self.confidence, missing=1)

    @cached_property
    def directions(self) -> Floats:
        """Item factors, centred and of length 1, so that their products are centred cosines."""
        factors = (self.rating_factors if self.ratings_differ else self.click_factors).items
        centred = factors - factors.mean(axis=1, keepdims=True)
        lengths = np.linalg.norm(centred, axis=1, keepdims=True)
        return np.asarray(centred / np.where(lengths > 0, lengths, 1))

    def _factorize(self, by_user: sparse.csr_array, *, stored: float, missing: float) -> Factors:
        """Fit factors, with one weight for the stored cells and another for the missing zeros."""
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
        """Solve each row's ridge regression. Rows of one length are solved together."""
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
