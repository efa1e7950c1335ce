import networkx as nx
import numpy as np
import pytest

from simulator.navigation.discoverability.bow_tie import COMPONENTS, bow_tie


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
