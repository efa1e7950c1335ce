"""Each item's nearest neighbours, as a table."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from simulator.arrays import Floats, Ints
from simulator.recommenders.similarity import Similarity

POOL = 300
BLOCK_CELLS = 2_000_000
_DECIMALS = 9


@dataclass(frozen=True)
class Neighbours:
    """A row of neighbours for each item, nearest first, padded with item 0 at strength 0."""

    items: NDArray[np.int32]
    strengths: NDArray[np.float32]

    @classmethod
    def from_similarity(cls, similarity: Similarity, count: int) -> "Neighbours":
        """Find each item's `count` nearest of positive similarity. Ties go to the lowest item."""
        size = similarity.by_item.shape[0]
        shape = size, min(count, size)
        found = cls(np.zeros(shape, np.int32), np.zeros(shape, np.float32))
        step = max(1, BLOCK_CELLS // max(size, 1))
        for first in range(0, size, step):
            block = similarity.rows(slice(first, first + step))
            rounded = block.data.round(_DECIMALS)
            for item, (start, end) in enumerate(pairwise(block.indptr.tolist()), first):
                found._keep_nearest(item, block.indices[start:end], rounded[start:end])
        return found

    def _keep_nearest(self, item: int, others: Ints, strengths: Floats) -> None:
        count = self.items.shape[1]
        strengths[others == item] = 0
        floor = np.partition(strengths, -count)[-count] if len(others) > count else 0
        close = np.flatnonzero(strengths >= floor if floor > 0 else strengths > 0)
        best = close[np.lexsort((others[close], -strengths[close]))[:count]]
        self.items[item, : len(best)] = others[best]
        self.strengths[item, : len(best)] = strengths[best]

    def votes(self, items: Ints) -> Floats:
        """Return every item's total strength as a neighbour of these items."""
        votes = np.bincount(
            self.items[items].ravel(), self.strengths[items].ravel(), len(self.items)
        )
        return votes.astype(float, copy=False)

    def nearest_rated(
        self, targets: Ints, rated: Ints, ratings: Floats, count: int
    ) -> tuple[Ints, Ints, Floats]:
        """Find N(u, i): for each target, the nearest `count` of a user's rated items.

        The three arrays give, for each one found, the position in `targets`, the column of this
        table, and the user's rating.
        """
        rating_of = np.full(len(self.items), np.nan)
        rating_of[rated] = ratings
        known = rating_of[self.items[targets]]
        usable = ~np.isnan(known) & (self.strengths[targets] > 0)
        rows, columns = np.nonzero(usable & (usable.cumsum(axis=1) <= count))
        return rows, columns, known[rows, columns]
