"""Accuracy of ranked lists: nDCG, MAP, MRR, precision and recall."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from simulator.arrays import Floats, Ints
from simulator.metrics.intervals import ratio

Convention = Literal["lenskit", "trec"]


@dataclass(frozen=True)
class RankedLists:
    """Every user's list, end to end in order of user, without padding. Ranks start at 1."""

    users: Ints
    items: Ints
    ranks: Ints

    @classmethod
    def from_rows(cls, users: Ints, items: Ints, top: int) -> "RankedLists":
        """Keep each user's first `top` rows. They must be sorted by user, and then best first."""
        ranks = ranks_within(users)
        kept = ranks <= top if ranks.max(initial=0) > top else slice(None)
        return cls(users[kept], items[kept], ranks[kept])


def ranks_within(groups: Ints) -> Ints:
    """Number the entries of each group from 1. The groups must be sorted.

    >>> ranks_within(np.array([0, 0, 0, 2, 2])).tolist()
    [1, 2, 3, 1, 2]
    """
    sizes = np.bincount(groups)
    return np.asarray(np.arange(1, len(groups) + 1) - np.repeat(sizes.cumsum() - sizes, sizes))


def discount(ranks: Ints, convention: Convention = "lenskit") -> Floats:
    """Return the weight of each rank in DCG, by LensKit's convention or by trec_eval's."""
    every = np.arange(ranks.max(initial=0) + 1)
    shifted = every + 1 if convention == "trec" else every
    return np.asarray((1 / np.log2(np.maximum(shifted, 2)))[ranks])


def top_n_accuracy(
    lists: RankedLists,
    test: sparse.csr_array,
    good: sparse.csr_array,
    top: int,
    convention: Convention,
) -> dict[str, Floats]:
    """Return each metric by name, with a figure for each user; NaN where it does not apply.

    `test` holds the test ratings, and `good` an entry for each item that counts as a hit. Both are
    users by items.
    """
    count = test.shape[0]
    lengths, good_counts = np.bincount(lists.users, minlength=count), np.diff(good.indptr)
    rated, entries = _find_entries(lists, test)
    earned = np.maximum(test.data[entries], 0) * discount(lists.ranks[rated], convention)

    hit = rated if good is test else _find_entries(lists, good)[0]
    hit_users, ranks = lists.users[hit], lists.ranks[hit]
    hits, hits_so_far = np.bincount(hit_users, minlength=count), ranks_within(hit_users)
    has_good = good_counts > 0
    list_size = top if convention == "trec" else np.maximum(lengths, 1)
    return {
        "ndcg": ratio(
            np.bincount(lists.users[rated], earned, count), _ideal_dcg(test, top, convention)
        ),
        "map": ratio(np.bincount(hit_users, hits_so_far / ranks, count), good_counts),
        "mrr": ratio(np.bincount(hit_users, (hits_so_far == 1) / ranks, count), has_good),
        "precision": ratio(hits, np.where(has_good, list_size, 0)),
        "recall": ratio(hits, good_counts),
        "length": np.where(np.diff(test.indptr), lengths, np.nan),
    }


def _find_entries(lists: RankedLists, matrix: sparse.csr_array) -> tuple[Ints, Ints]:
    """Find the listed items that have an entry, even of 0, in the lists and in `matrix.data`."""
    numbered = sparse.csr_array(
        (np.arange(matrix.nnz) + 1, matrix.indices, matrix.indptr), matrix.shape
    )
    numbers = numbered[lists.users, lists.items] if len(lists.users) else lists.users
    present = np.flatnonzero(numbers)
    return present, numbers[present] - 1


def _ideal_dcg(gains: sparse.csr_array, top: int, convention: Convention) -> Floats:
    users, values = gains.tocoo().row, np.maximum(gains.data, 0)
    if values.min(initial=np.inf) < values.max(initial=0):
        values = values[np.lexsort((-values, users))]
    ranks = ranks_within(users)
    weighted = values * discount(ranks, convention) * (ranks <= top)
    return np.asarray(np.bincount(users, weighted, gains.shape[0]), float)
