import statistics

import networkx as nx
import numpy as np
import pytest

from simulator.navigation.discoverability.bow_tie import core_of
from simulator.navigation.discoverability.path_lengths import path_lengths

RNG = np.random.default_rng(0)


def graph_of(network):
    return nx.from_scipy_sparse_array(network.matrix, create_using=nx.DiGraph)


@pytest.mark.parametrize(("size", "edges"), [(8, 20), (70, 150), (200, 500), (1200, 4000)])
def test_path_lengths_agree_with_networkx(random_network, size, edges):
    network = random_network(1, size, edges)
    core = network.subnetwork(core_of(network))
    lengths = dict(nx.all_pairs_shortest_path_length(graph_of(core)))
    found = path_lengths(core, RNG)
    assert found.medians.tolist() == [
        statistics.median(d for d in lengths[item].values() if d) for item in range(len(core))
    ]
    assert found.diameter == max(max(row.values()) for row in lengths.values())


def test_a_large_core_is_sampled(random_network, monkeypatch):
    network = random_network(1, 600, 2400)
    core = network.subnetwork(core_of(network))
    exact = path_lengths(core, RNG)
    module = "simulator.navigation.discoverability.path_lengths"
    monkeypatch.setattr(f"{module}.MOST_PAIRS", 200 * len(core))
    sampled = path_lengths(core, np.random.default_rng(0))
    assert (sampled.targets, exact.targets) == (200, len(core))
    assert abs(sampled.medians - exact.medians).mean() < 0.2
