"""Effective discoverability: where each item lies in the bow tie around the network's core."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from simulator.arrays import Mask
from simulator.navigation.network import Network

COMPONENTS = ("scc", "in", "out", "tube", "tl_in", "tl_out", "other")


def core_of(network: Network) -> Mask:
    """Mark the largest strongly connected component. A tie goes to that with the lowest item."""
    _, labels = csgraph.connected_components(network.matrix, connection="strong")
    return np.asarray(labels == labels[np.bincount(labels)[labels].argmax()])


def bow_tie(network: Network) -> dict[str, Mask]:
    """Mark the members of each part of the bow tie, by its name in COMPONENTS.

    "scc" is the core. "in" leads to it, and "out" is reached from it. Of the rest, "tl_in" is
    reached from "in", "tl_out" leads to "out", "tube" does both, and "other" does neither.
    """
    forwards, backwards = network.matrix, network.matrix.T.tocsr()
    core = core_of(network)
    into, out = _reached(backwards, core) & ~core, _reached(forwards, core) & ~core
    rest = ~(core | into | out)
    from_in, to_out = _reached(forwards, into) & rest, _reached(backwards, out) & rest
    tube, other = from_in & to_out, rest & ~from_in & ~to_out
    members = core, into, out, tube, from_in & ~tube, to_out & ~tube, other
    return dict(zip(COMPONENTS, members, strict=True))


def _reached(links: sparse.csr_array, starts: Mask) -> Mask:
    steps = csgraph.dijkstra(links, indices=np.flatnonzero(starts), unweighted=True, min_only=True)
    return np.asarray(np.isfinite(steps))
