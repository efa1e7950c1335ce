import numpy as np
import pytest

from simulator.navigation.network import Network


def test_clustering_counts_links_among_an_items_recommendations(network):
    # Only item 0 has two neighbours, and one of the two links between them exists.
    assert network([1, 2], [2], []).clustering() == pytest.approx(0.5 / 3)


def test_edges_lose_their_repeats_and_self_links_before_the_cut():
    sources, targets = np.array([[0, 0, 1, 0, 0, 0], [0, 3, 0, 3, 1, 2]])
    assert Network.from_edges(sources, targets, 4, 2).links[:2].tolist() == [[3, 1], [0, -1]]
