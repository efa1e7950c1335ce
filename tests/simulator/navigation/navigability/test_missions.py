import numpy as np
import pytest
from scipy import sparse

from simulator.navigation.navigability.missions import point_to_point


def test_pairs_are_drawn_in_proportion_to_their_co_ratings():
    baskets = sparse.csr_array(np.array([[1, 1, 1, 0], [1, 1, 0, 0], [0, 0, 0, 1]]))
    task = point_to_point(baskets, 20_000, np.random.default_rng(0))
    pairs, counts = np.unique(
        np.sort([task.starts, task.goals[0]], axis=0), axis=1, return_counts=True
    )
    assert pairs.T.tolist() == [[0, 1], [0, 2], [1, 2]]
    assert counts / 20_000 == pytest.approx([0.5, 0.25, 0.25], abs=0.015)
