"""The baseline for ratings: the mean, plus a bias for the user and one for the item."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from simulator.arrays import Floats, Ints
from simulator.recommenders.batch import BatchRecommender
from simulator.validation import check_number

DAMPING = 3.0
_SWEEPS = 10


@dataclass(frozen=True)
class Baseline:
    """The baseline b(u, i) = mean + users[u] + items[i], and the range of the ratings."""

    mean: float
    users: Floats
    items: Floats
    scale: tuple[float, float]

    @classmethod
    def fit(cls, matrix: sparse.csr_array, damping: float = DAMPING) -> "Baseline":
        """Fit the biases to a users-by-items matrix, by damped least squares."""
        users, items = np.zeros(matrix.shape[0]), np.zeros(matrix.shape[1])
        if not matrix.nnz:
            return cls(np.nan, users, items, (np.nan, np.nan))
        cells = matrix.tocoo()
        mean = float(cells.data.mean())
        for _ in range(_SWEEPS):
            items = _means(cells.col, cells.data - mean - users[cells.row], len(items), damping)
            users = _means(cells.row, cells.data - mean - items[cells.col], len(users), damping)
        return cls(mean, users, items, (cells.data.min(), cells.data.max()))

    def expected(self, user: int | Ints, items: Ints) -> Floats:
        """Return the baseline rating of each item, for one user or for a user each."""
        return np.asarray(self.mean + self.users[user] + self.items[items])

    def residuals(self, matrix: sparse.csr_array) -> sparse.csr_array:
        """Return each rating less its baseline. Zeros stay stored, to mark what was rated."""
        cells, left = matrix.tocoo(), matrix.astype(float)
        left.data = cells.data - self.expected(cells.row, cells.col)
        return left


def _means(groups: Ints, values: Floats, size: int, damping: float) -> Floats:
    counts = np.bincount(groups, minlength=size) + damping
    return np.bincount(groups, values, size) / np.where(counts > 0, counts, 1)


class RatingModel(BatchRecommender):
    """A recommender that predicts a rating as the baseline plus the model's own offset."""

    def __init__(self, *, damping: float = DAMPING) -> None:
        self.damping = check_number("damping", damping)

    def learn(self) -> None:
        """Fit the baseline."""
        self.baseline = Baseline.fit(self.matrix, self.damping)

    @property
    def ratings_differ(self) -> bool:
        """Whether the ratings vary. Ratings that are all the same say no more than clicks."""
        lowest, highest = self.baseline.scale
        return bool(lowest < highest)

    def residuals_of(self, user: int) -> tuple[Ints, Floats]:
        """Return the user's items, and how far above the baseline each was rated."""
        items, ratings = self.row(user)
        return items, ratings - self.baseline.expected(user, items)

    def offsets(self, user: int, items: Ints) -> Floats:
        """Predict how far above the baseline a user who has events would rate the items."""
        return np.zeros(len(items))

    def predict(self, user: int, items: Ints) -> Floats:
        """Predict the baseline plus the offsets, clipped to the range of the ratings."""
        if self.history.ratings is None:
            return np.full(len(items), np.nan)
        if self.has_events(user):
            ratings = self.baseline.expected(user, items) + self.offsets(user, items)
        else:
            ratings = self.baseline.mean + self.baseline.items[items]
        return np.clip(ratings, *self.baseline.scale)


class Bias(RatingModel):
    """A recommender that ranks by the baseline alone, and so alike for everyone."""

    def score_for_user(self, user: int) -> Floats:
        """Score items by their bias, or without ratings by their popularity."""
        return (self.baseline.items if self.ratings_differ else self.popularity).copy()

    def score_related(self, item: int) -> Floats:
        """Score items as for any user, whatever the item."""
        return self.score_for_user(0)
