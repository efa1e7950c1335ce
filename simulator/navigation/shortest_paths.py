"""Shortest paths to many targets at once: a breadth-first search with one bit for each target."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from simulator.datasets.events import Floats, Ints
from simulator.navigation.network import Mask, Network

Bits = NDArray[np.uint64]
MOST_PAIRS = 500_000_000
_WORD = 64
_TARGETS_AT_ONCE = 16 * _WORD


@dataclass(frozen=True)
class PathLengths:
    """Within a strongly connected network. If `targets` is below its size, these are estimates."""

    medians: Floats
    diameter: int
    targets: int


def path_lengths(core: Network, rng: np.random.Generator) -> PathLengths:
    """Each item's median distance to the others, or in a large network, to a sample of them."""
    size = len(core)
    if size < 2:
        return PathLengths(np.zeros(0), 0, size)
    targets = rng.permutation(size)[: max(MOST_PAIRS // size, _WORD)]
    others = len(targets) - np.isin(np.arange(size), targets)
    at_distance: list[Ints] = []
    for first in range(0, len(targets), _TARGETS_AT_ONCE):
        for distance, frontier in enumerate(
            frontiers(core, targets[first : first + _TARGETS_AT_ONCE])
        ):
            if distance == len(at_distance):
                at_distance.append(np.zeros(size, np.intp))
            at_distance[distance] += np.bitwise_count(frontier).sum(axis=1, dtype=np.intp)
    within = np.cumsum(at_distance[1:], axis=0)
    lower, upper = (1 + (within <= at).sum(axis=0) for at in ((others - 1) // 2, others // 2))
    return PathLengths((lower + upper) / 2, len(within), len(targets))


def are_reachable(network: Network, sources: Ints, targets: Ints, steps: int) -> Mask:
    """For each pair, whether a path of at most `steps` links leads from source to target."""
    wanted, numbers = np.unique(targets, return_inverse=True)
    batches, places = np.divmod(numbers, _TARGETS_AT_ONCE)
    found = np.zeros(len(targets), bool)
    for batch, first in enumerate(range(0, len(wanted), _TARGETS_AT_ONCE)):
        pairs = np.flatnonzero(batches == batch)
        words, bits = _word_and_bit(places[pairs])
        for frontier in islice(
            frontiers(network, wanted[first : first + _TARGETS_AT_ONCE]), steps + 1
        ):
            found[pairs] |= (frontier[sources[pairs], words] & bits) != 0
            if found[pairs].all():
                break
    return found


def frontiers(network: Network, targets: Ints) -> Iterator[Bits]:
    """For d = 0, 1, …: each item's set of the targets that are exactly d links away."""
    # NO_LINK picks the extra last row, which stays empty.
    frontier = np.zeros((len(network) + 1, -(-len(targets) // _WORD)), np.uint64)
    words, bits = _word_and_bit(np.arange(len(targets)))
    frontier[targets, words] = bits
    unseen, by_rank = ~frontier, np.ascontiguousarray(network.links.T, np.intp)
    while frontier.any():
        yield frontier[:-1]
        previous, frontier = frontier, np.zeros_like(frontier)
        for neighbours in by_rank:
            frontier[:-1] |= previous.take(neighbours, axis=0)
        frontier &= unseen
        unseen ^= frontier


def _word_and_bit(places: Ints) -> tuple[Ints, Bits]:
    return places // _WORD, np.uint64(1) << (places % _WORD).astype(np.uint64)
