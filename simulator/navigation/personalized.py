"""Personalised networks, in which each item's links are reordered for one user."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from simulator.arrays import Floats
from simulator.navigation.network import NO_LINK, Network
from simulator.recommenders import Query, Recommender

KINDS = ("pure", "mixed")


@dataclass(frozen=True)
class Personalizer:
    """A network of candidate links, and one user's `liking` for each item, to choose by."""

    candidates: Network
    liking: Floats

    def network(self, kind: str, top: int, pool: int) -> Network:
        """Return the user's network, with `top` of each item's first `top + pool` links.

        The kind "pure" takes the best liked. "mixed" takes half of its links so, and the rest in
        their usual order.
        """
        links = self.candidates.links[:, : top + pool]
        dislike = np.append(np.nan_to_num(-self.liking, nan=np.finfo(float).max), np.inf)
        liked_count = top if kind == "pure" else top // 2
        liked = dislike[links].argsort(axis=1, kind="stable")[:, :liked_count]
        # Sort keys: the liked links are negative, the rest keep their place, and gaps go last.
        order = np.tile(np.arange(links.shape[1]), (len(links), 1))
        np.put_along_axis(order, liked, np.arange(-liked.shape[1], 0), axis=1)
        order[links == NO_LINK] = links.shape[1]
        return Network(np.take_along_axis(links, order.argsort(axis=1)[:, :top], axis=1))


def typical_users(ratings: sparse.csr_array) -> dict[str, int]:
    """Return the users with the fewest, the median and the most ratings."""
    counts = np.diff(ratings.indptr)
    users = counts.argsort(kind="stable")[-np.count_nonzero(counts) :].tolist()
    return {"fewest": users[0], "median": users[len(users) // 2], "most": users[-1]}


def predict_liking(fitted: Recommender, user: int, size: int) -> Floats:
    """Return the user's predicted rating of every item, or if there are none, the scores."""
    predicted = fitted.predict(user, np.arange(size))
    return fitted.score(Query(user)) if np.isnan(predicted).all() else predicted
