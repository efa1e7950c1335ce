"""A recommendation network: each item links to the items that are recommended beside it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from advisor.progress import progress
from simulator.arrays import Ints, Mask
from simulator.metrics.top_n import ranks_within
from simulator.recommenders import Query, Recommender
from simulator.recommenders.ranking import best_items

Links = NDArray[np.int32]
NO_LINK = -1


@dataclass(frozen=True, eq=False)
class Network:
    """A directed graph of items. `links` has a row for each, best first, padded with NO_LINK."""

    links: Links

    @classmethod
    def from_recommender(cls, fitted: Recommender, size: int, top: int, label: str) -> "Network":
        """Link each of `size` items to the `top` others that score highest beside it."""
        links = np.full((size, top), NO_LINK, np.int32)
        for item in progress(range(size), label):
            scores = fitted.score(Query(item=item))
            scores[item] = np.nan
            best = best_items(scores, top)
            links[item, : len(best)] = best
        return cls(links)

    @classmethod
    def from_edges(cls, sources: Ints, targets: Ints, size: int, top: int) -> "Network":
        """Keep each source's first `top` edges, without repeats and self-links."""
        first = np.sort(np.unique(sources * size + targets, return_index=True)[1])
        kept = first[sources[first] != targets[first]]
        kept = kept[sources[kept].argsort(kind="stable")]
        ranks = ranks_within(sources[kept])
        kept, ranks = kept[ranks <= top], ranks[ranks <= top]
        links = np.full((size, top), NO_LINK, np.int32)
        links[sources[kept], ranks - 1] = targets[kept]
        return cls(links)

    def __len__(self) -> int:
        return len(self.links)

    def top(self, count: int) -> "Network":
        """Return the network with only each item's first `count` links."""
        return Network(self.links[:, :count])

    def subnetwork(self, members: Mask) -> "Network":
        """Return the network of these items, renumbered. A link that leaves them becomes a gap."""
        numbers = np.append(np.where(members, members.cumsum() - 1, NO_LINK), NO_LINK)
        return Network(numbers[self.links[members]].astype(np.int32))

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """The adjacency matrix, with a row for each source."""
        linked = self.links != NO_LINK
        starts = np.append(0, linked.sum(axis=1).cumsum())
        shape = len(self), len(self)
        return sparse.csr_array((np.ones(starts[-1]), self.links[linked], starts), shape)

    def clustering(self) -> float:
        """Return the clustering coefficient.

        It is the mean, over items, of the share of possible links that join an item's neighbours.
        """
        joined = (self.matrix @ self.matrix).multiply(self.matrix).sum(axis=1)
        neighbours = np.diff(self.matrix.indptr)
        return float((joined / np.maximum(neighbours * (neighbours - 1), 1)).mean())
