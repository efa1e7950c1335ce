import numpy as np

from simulator.navigation.shortest_paths import are_reachable


def test_a_path_may_be_exactly_as_long_as_the_limit(network):
    chain = network([1], [2], [3], [])
    found = are_reachable(chain, np.array([0, 0, 3]), np.array([2, 3, 0]), 2)
    assert found.tolist() == [True, False, False]
