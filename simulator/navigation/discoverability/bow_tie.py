"""The bow tie: where each item lies in relation to the network's core."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from simulator.arrays import Mask
from simulator.navigation.network import Network

COMPONENTS = ("scc", "in", "out", "tube", "tl_in", "tl_out", "other")


def core_of(network: Network) -> Mask:
    """The largest strongly connected component; of equal ones, that with the lowest item."""
    _, labels = csgraph.connected_components(network.matrix, connection="strong")
    return np.asarray(labels == labels[np.bincount(labels)[labels].argmax()])


def bow_tie(network: Network) -> dict[str, Mask]:
    """The members of each of COMPONENTS."""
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
