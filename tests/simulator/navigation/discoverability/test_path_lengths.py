import statistics

import networkx as nx
import numpy as np
import pytest

from simulator.navigation import shortest_paths as distances
from simulator.navigation.discoverability.bow_tie import COMPONENTS, bow_tie, core_of
from simulator.navigation.network import Network
from simulator.navigation.personalized import Personalizer
from simulator.navigation.shortest_paths import are_reachable, path_lengths

RNG = np.random.default_rng(0)


def graph_of(network):
    return nx.from_scipy_sparse_array(network.matrix, create_using=nx.DiGraph)


def bow_tie_by_networkx(graph):
    core = max(nx.strongly_connected_components(graph), key=lambda c: (len(c), -min(c)))
    into, out = nx.ancestors(graph, min(core)) - core, nx.descendants(graph, min(core)) - core
    parts = {"scc": core, "in": into, "out": out} | {name: set() for name in COMPONENTS[3:]}
    for node in set(graph) - core - into - out:
        from_in, to_out = nx.ancestors(graph, node) & into, nx.descendants(graph, node) & out
        name = (
            "tube"
            if from_in and to_out
            else "tl_in"
            if from_in
            else "tl_out"
            if to_out
            else "other"
        )
        parts[name].add(node)
    return parts


@pytest.mark.parametrize("seed", range(12))
def test_the_bow_tie_agrees_with_networkx(random_network, seed):
    network = random_network(seed, 700, 1000)
    expected = bow_tie_by_networkx(graph_of(network))
    assert all(expected.values())
    assert {name: set(np.flatnonzero(part)) for name, part in bow_tie(network).items()} == expected


def test_a_network_without_links_has_a_core_of_one(network):
    sizes = {name: part.sum() for name, part in bow_tie(network([], [], [])).items()}
    assert (sizes["scc"], sizes["other"]) == (1, 2)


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
    monkeypatch.setattr(distances, "MOST_PAIRS", 200 * len(core))
    sampled = path_lengths(core, np.random.default_rng(0))
    assert (sampled.targets, exact.targets) == (200, len(core))
    assert abs(sampled.medians - exact.medians).mean() < 0.2


def test_a_path_may_be_exactly_as_long_as_the_limit(network):
    chain = network([1], [2], [3], [])
    found = are_reachable(chain, np.array([0, 0, 3]), np.array([2, 3, 0]), 2)
    assert found.tolist() == [True, False, False]


def test_clustering_counts_links_among_an_items_recommendations(network):
    # Only item 0 has two neighbours, and one of the two links between them exists.
    assert network([1, 2], [2], []).clustering() == pytest.approx(0.5 / 3)


def test_edges_lose_their_repeats_and_self_links_before_the_cut():
    sources, targets = np.array([[0, 0, 1, 0, 0, 0], [0, 3, 0, 3, 1, 2]])
    assert Network.from_edges(sources, targets, 4, 2).links[:2].tolist() == [[3, 1], [0, -1]]


@pytest.mark.parametrize(
    ("kind", "top", "pool", "expected"),
    [
        ("pure", 2, 0, [1, 2]),
        ("pure", 2, 2, [4, 3]),
        ("pure", 2, 9, [5, 4]),
        ("mixed", 4, 1, [5, 4, 1, 2]),
        ("mixed", 3, 0, [3, 1, 2]),
        ("mixed", 1, 9, [1]),
        ("pure", 6, 0, [5, 4, 3, 1, 2, -1]),
    ],
)
def test_personal_networks_choose_from_the_pool(network, kind, top, pool, expected):
    candidates = network([1, 2, 3, 4, 5, -1], [], [], [], [], [])
    personal = Personalizer(candidates, np.array([9, 1, np.nan, 3, 4, 5]))
    assert personal.network(kind, top, pool).links[0].tolist() == expected
