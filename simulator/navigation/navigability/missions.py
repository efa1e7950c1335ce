"""Missions for the three scenarios: point-to-point, berrypicking and information foraging.

A mission is a start item and a sequence of goals. It is drawn without looking at any network.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import sparse

from simulator.arrays import Ints
from simulator.metrics.top_n import ranks_within

GOALS = 3


@dataclass(frozen=True)
class Missions:
    """A batch of missions. A goal is met by reaching any item of its cluster.

    Attributes:
        starts: The item at which each mission starts.
        goals: `goals[g, m]` is the g-th goal of mission m, as a row of `clusters`.
        clusters: A matrix with a row of members for each cluster.
    """

    starts: Ints
    goals: Ints
    clusters: sparse.csr_array

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, part: slice) -> "Missions":
        return Missions(self.starts[part], self.goals[:, part], self.clusters)

    def members(self, goals: Ints) -> Ints:
        """Return a row of items for each goal, padded with -1."""
        rows, items = self.clusters[goals].nonzero()
        ranks = ranks_within(rows)
        members = np.full((len(goals), ranks.max()), -1)
        members[rows, ranks - 1] = items
        return members


def point_to_point(baskets: sparse.csr_array, count: int, rng: Generator) -> Missions:
    """Draw missions from one item to another, in proportion to the baskets that hold both."""
    sizes = np.diff(baskets.indptr).astype(np.intp)
    pairs = sizes * (sizes - 1)
    chosen = rng.choice(len(sizes), count, p=pairs / pairs.sum())
    first = rng.integers(sizes[chosen])
    second = (first + rng.integers(1, sizes[chosen])) % sizes[chosen]
    starts, targets = baskets.indices[baskets.indptr[chosen] + [first, second]].astype(np.intp)
    return Missions(starts, targets[None], sparse.eye_array(baskets.shape[1], dtype=bool).tocsr())


def berrypicking(clusters: sparse.csr_array, tours: Ints, rng: Generator) -> Missions:
    """Make a mission of each tour, starting at a random item of its first cluster."""
    sizes = np.diff(clusters.indptr)[tours[0]]
    starts = clusters.indices[clusters.indptr[tours[0]] + rng.integers(sizes)]
    return Missions(starts.astype(np.intp), tours[1:], clusters)


def foraging(clusters: sparse.csr_array, count: int, rng: Generator) -> Missions:
    """Draw missions whose goals are three more items of the start's own cluster."""
    patches = rng.integers(clusters.shape[0], size=count)
    return berrypicking(clusters, np.tile(patches, (1 + GOALS, 1)), rng)
