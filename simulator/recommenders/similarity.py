"""Item-to-item similarity, worked out a few rows at a time so as to save memory."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from simulator.arrays import Floats

_NOISE = 1e-9


def as_clicks(matrix: sparse.csr_array) -> sparse.csr_array:
    """Return the matrix with a 1 for every stored cell, even a rating of 0."""
    return sparse.csr_array((np.ones(matrix.nnz), matrix.indices, matrix.indptr), matrix.shape)


@dataclass(frozen=True)
class Similarity:
    """The similarity s(i, j) = Σ_u by_item[i, u] · by_user[u, j].

    With `co_raters`, it is shrunk by c / (c + 1), where c users have both items.
    """

    by_item: sparse.csr_array
    by_user: sparse.csr_array
    co_raters: "Similarity | None" = None

    @classmethod
    def counts(cls, matrix: sparse.csr_array) -> "Similarity":
        """Make the similarity that counts the users who have both items."""
        clicks = as_clicks(matrix)
        return cls(clicks.T.tocsr(), clicks)

    @classmethod
    def cosine(
        cls, matrix: sparse.csr_array, *, centred: bool, shrink: bool = False
    ) -> "Similarity":
        """Make the cosine of ratings less their item's mean if `centred`, or else of clicks."""
        unit = as_clicks(matrix)
        items, size = unit.indices, unit.shape[1]
        if centred:
            raters = np.bincount(items, minlength=size)
            unit.data = matrix.data - np.bincount(items, matrix.data, size)[items] / raters[items]
        lengths = np.sqrt(np.bincount(items, unit.data**2, size))
        # Equal ratings leave only rounding error, which must not be scaled up into a direction.
        unit.data /= np.where(lengths > _NOISE, lengths, np.inf)[items]
        return cls(unit.T.tocsr(), unit, cls.counts(matrix) if shrink else None)

    def row(self, item: int) -> Floats:
        """Return the similarity of one item to every item."""
        cells = slice(*self.by_item.indptr[item : item + 2])
        row: Floats = self.by_item.data[cells] @ self.by_user[self.by_item.indices[cells]]
        if self.co_raters is not None:
            counts = self.co_raters.row(item)
            row *= counts / (counts + 1)
        return row

    def rows(self, items: slice) -> sparse.csr_array:
        """Return the similarities of a range of items to every item, as a sparse matrix."""
        block = self.by_item[items] @ self.by_user
        if self.co_raters is None:
            return block
        shrinkage = self.co_raters.rows(items)
        shrinkage.data /= shrinkage.data + 1
        return block.multiply(shrinkage)
