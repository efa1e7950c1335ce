"""Breadth-first search towards many targets at once, with one bit for each target."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from simulator.arrays import Ints, Mask
from simulator.navigation.network import Network

Bits = NDArray[np.uint64]
WORD_BITS = 64
TARGETS_AT_ONCE = 16 * WORD_BITS


def are_reachable(network: Network, sources: Ints, targets: Ints, steps: int) -> Mask:
    """Return, for each source and its target, whether a path of at most `steps` joins them."""
    wanted, numbers = np.unique(targets, return_inverse=True)
    batches, places = np.divmod(numbers, TARGETS_AT_ONCE)
    found = np.zeros(len(targets), bool)
    for batch, first in enumerate(range(0, len(wanted), TARGETS_AT_ONCE)):
        pairs = np.flatnonzero(batches == batch)
        words, bits = _word_and_bit(places[pairs])
        for frontier in islice(
            frontiers(network, wanted[first : first + TARGETS_AT_ONCE]), steps + 1
        ):
            found[pairs] |= (frontier[sources[pairs], words] & bits) != 0
            if found[pairs].all():
                break
    return found


def frontiers(network: Network, targets: Ints) -> Iterator[Bits]:
    """Yield, for d = 0, 1, …, each item's bit set of the targets exactly d links away."""
    # NO_LINK picks the extra last row, which stays empty.
    frontier = np.zeros((len(network) + 1, math.ceil(len(targets) / WORD_BITS)), np.uint64)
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
    return places // WORD_BITS, np.uint64(1) << (places % WORD_BITS).astype(np.uint64)
