import numpy as np
import pytest

from simulator.navigation.network import Network


@pytest.fixture(scope="session")
def network():
    """From each item's links, best first: network([1, 2], [], [0])."""

    def network(*rows):
        width = max(1, *map(len, rows))
        return Network(np.array([[*row, *[-1] * (width - len(row))] for row in rows], np.int32))

    return network


@pytest.fixture(scope="session")
def random_network():
    def random_network(seed, size, edges):
        sources, targets = np.random.default_rng(seed).integers(size, size=(2, edges))
        return Network.from_edges(sources, targets, size, 8)

    return random_network
