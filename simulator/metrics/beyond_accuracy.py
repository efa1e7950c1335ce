"""Popularity, novelty and diversity of ranked lists, judged by the training ratings."""

import numpy as np
from scipy import sparse

from simulator.arrays import Floats
from simulator.metrics.intervals import ratio
from simulator.metrics.top_n import RankedLists

_ITEMS_AT_ONCE = 256


def beyond_accuracy(lists: RankedLists, train: sparse.csr_array) -> dict[str, Floats]:
    """Return each list's popularity, novelty and diversity, as a figure for each user.

    `train` is users by items. Only which cells it has counts, not their values.
    """
    count, items = train.shape
    raters = np.bincount(train.indices, minlength=items)
    everyone = np.count_nonzero(np.diff(train.indptr))
    surprise = np.log2((everyone + 1) / (raters + 1))
    lengths = np.bincount(lists.users, minlength=count)
    return {
        "popularity": ratio(np.bincount(lists.users, raters[lists.items], count), lengths),
        "novelty": ratio(np.bincount(lists.users, surprise[lists.items], count), lengths),
        "diversity": 1 - ratio(_summed_cosines(lists, train), lengths * (lengths - 1)),
    }


def _summed_cosines(lists: RankedLists, train: sparse.csr_array) -> Floats:
    """Sum the cosines of each list's ordered pairs, without an items-by-items matrix."""
    count = train.shape[0]
    listed, columns = np.unique(lists.items, return_inverse=True)
    members = sparse.csr_array(
        (np.ones(len(columns)), (lists.users, columns)), shape=(count, len(listed))
    )
    vectors = train[:, listed].T.tocsr()
    raters = np.diff(vectors.indptr)
    vectors.data = 1 / np.sqrt(np.repeat(raters, raters))
    by_user = vectors.T.tocsr()
    sums = np.zeros(count)
    for start in range(0, len(listed), _ITEMS_AT_ONCE):
        cosines = (vectors[start : start + _ITEMS_AT_ONCE] @ by_user).toarray()
        np.fill_diagonal(cosines[:, start:], 0)
        inside = (start <= columns) & (columns < start + _ITEMS_AT_ONCE)
        users, rows = lists.users[inside], columns[inside] - start
        mates = members[users].tocoo()
        sums += np.bincount(users[mates.row], cosines[rows[mates.row], mates.col], count)
    return sums
