"""Success rates: the share of goals that each kind of search meets."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from simulator.arrays import Ints
from simulator.metrics.intervals import interval
from simulator.navigation.navigability.greedy_search import GreedySearch, Scent
from simulator.navigation.navigability.missions import Missions
from simulator.navigation.navigability.optimal import optimal_goals_met
from simulator.navigation.network import Network

# For each simulated search, the chance of following a random link.
EPSILONS = {"greedy": 0, "epsilon_greedy": 0.05, "random_walk": 1}
SEARCHES = (*EPSILONS, "optimal")
_CELLS_AT_ONCE = 12_000_000
Key = TypeVar("Key", bound=Hashable)


def success_rates(
    networks: Mapping[Key, Network],
    missions: Missions,
    vectors: sparse.csr_array,
    steps: int,
    seed: int,
) -> dict[Key, dict[str, dict[str, Any]]]:
    """Return the share of goals met, with its interval, by network and by search."""
    searchers = {search: GreedySearch(steps, epsilon) for search, epsilon in EPSILONS.items()}
    met: defaultdict[tuple[Key, str], list[Ints]] = defaultdict(list)
    size = max(_CELLS_AT_ONCE // vectors.shape[0], 1)
    for first in range(0, len(missions), size):
        batch = missions[first : first + size]
        scents = [information_scent(batch.clusters[goals], vectors) for goals in batch.goals]
        for key in networks:
            for search, searcher in searchers.items():
                rng = np.random.default_rng([seed, first])  # the same luck in every network
                met[key, search].append(searcher.goals_met(networks[key], batch, scents, rng))
    for key in networks:
        met[key, "optimal"].append(optimal_goals_met(networks[key], missions, steps))
    return {
        key: {
            search: interval(np.concatenate(met[key, search]) / len(missions.goals), (0, 1))
            for search in SEARCHES
        }
        for key in networks
    }


def information_scent(goals: sparse.csr_array, vectors: sparse.csr_array) -> Scent:
    """Return, for each goal, every item's mean TF-IDF cosine to the goal's members."""
    sums = (goals.astype(np.float32) @ vectors @ vectors.T).toarray(order="C")
    sums /= np.diff(goals.indptr)[:, None]
    return np.asarray(sums)
