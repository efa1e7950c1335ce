"""Clusters of items, and tours through them for berrypicking.

Clusters are a sparse matrix with a row of members for each. A tour is a column of cluster numbers:
the start, and then the goals.
"""

import warnings

import numpy as np
from numpy.random import Generator
from scipy import sparse

from simulator.arrays import Floats, Ints
from simulator.navigation.navigability.missions import GOALS

SMALLEST, LARGEST = 4, 30  # the sizes of cluster that the paper uses
ITEMS_A_CLUSTER = 3  # on average, for k-means
NEAREST = 4  # a tour goes on to one of so many nearest clusters
DIMENSIONS = 32
_MOST_CENTRE_CELLS = 20_000_000


def clusters_of(labels: Ints) -> sparse.csr_array:
    """Group the items by label, and keep the clusters of a usable size. Label -1 is none."""
    sizes = np.bincount(labels + 1)[labels + 1]
    items = np.flatnonzero((labels >= 0) & (sizes >= SMALLEST) & (sizes <= LARGEST))
    used, rows = np.unique(labels[items], return_inverse=True)
    return sparse.csr_array((np.ones(len(items), bool), (rows, items)), (len(used), len(labels)))


def is_too_wide(ratings: sparse.csr_array) -> bool:
    """Return whether k-means' dense centres, with a number for each user, would be too large."""
    return bool(ratings.shape[0] * ratings.shape[1] // ITEMS_A_CLUSTER > _MOST_CENTRE_CELLS)


def rating_clusters(ratings: sparse.csr_array, seed: int) -> tuple[sparse.csr_array, Floats]:
    """Cluster the items by k-means on their ratings. Return the clusters and their centres."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.exceptions import ConvergenceWarning

    state = np.random.RandomState(np.random.MT19937(seed))
    vectors = sparse.csr_matrix(ratings.T, dtype=np.float32)
    vectors.indices, vectors.indptr = sparse.safely_cast_index_arrays(vectors)
    if is_too_wide(ratings):
        dimensions = min(DIMENSIONS, ratings.shape[0])
        vectors = TruncatedSVD(dimensions, random_state=state).fit_transform(vectors)
    means = KMeans(
        max(vectors.shape[0] // ITEMS_A_CLUSTER, 1), init="random", n_init=1, random_state=state
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # equal items
        labels = means.fit_predict(vectors)
    clusters = clusters_of(labels)
    return clusters, means.cluster_centers_[labels[clusters.indices[clusters.indptr[:-1]]]]


def random_tours(clusters: int, count: int, rng: Generator) -> Ints:
    """Draw `count` tours, each through different clusters chosen at random."""
    return np.array([rng.choice(clusters, 1 + GOALS, replace=False) for _ in range(count)]).T


def nearby_tours(centres: Floats, count: int, rng: Generator) -> Ints:
    """Draw `count` tours, in which each cluster is among the nearest new ones to the last."""
    from sklearn.neighbors import NearestNeighbors

    known = min(NEAREST + GOALS - 1, len(centres) - 1)
    nearest = NearestNeighbors(n_neighbors=known).fit(centres).kneighbors(return_distance=False)
    tours = [[first] for first in rng.integers(len(centres), size=count).tolist()]
    for tour in tours:
        for _ in range(GOALS):
            fresh = [cluster for cluster in nearest[tour[-1]].tolist() if cluster not in tour]
            tour.append(fresh[rng.integers(min(NEAREST, len(fresh)))])
    return np.array(tours).T
