"""Efficient discoverability: how long the shortest paths in the network's core are."""

from dataclasses import dataclass

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.navigation.network import Network
from simulator.navigation.shortest_paths import TARGETS_AT_ONCE, WORD_BITS, frontiers

MOST_PAIRS = 500_000_000  # beyond so many pairs of items, the targets are sampled


@dataclass(frozen=True)
class PathLengths:
    """The shortest paths of a strongly connected network.

    Attributes:
        medians: Each item's median distance to the targets.
        diameter: The longest distance found.
        targets: How many items were targets. If not all were, the figures are estimates.
    """

    medians: Floats
    diameter: int
    targets: int


def path_lengths(core: Network, rng: np.random.Generator) -> PathLengths:
    """Measure each item's distances to the others, or in a large network to a sample of them."""
    size = len(core)
    if size < 2:
        return PathLengths(np.zeros(0), 0, size)
    targets = rng.permutation(size)[: max(MOST_PAIRS // size, WORD_BITS)]
    others = len(targets) - np.isin(np.arange(size), targets)
    at_distance: list[Ints] = []
    for first in range(0, len(targets), TARGETS_AT_ONCE):
        for distance, frontier in enumerate(
            frontiers(core, targets[first : first + TARGETS_AT_ONCE])
        ):
            if distance == len(at_distance):
                at_distance.append(np.zeros(size, np.intp))
            at_distance[distance] += np.bitwise_count(frontier).sum(axis=1, dtype=np.intp)
    within = np.cumsum(at_distance[1:], axis=0)
    lower, upper = (1 + (within <= at).sum(axis=0) for at in ((others - 1) // 2, others // 2))
    return PathLengths((lower + upper) / 2, len(within), len(targets))
