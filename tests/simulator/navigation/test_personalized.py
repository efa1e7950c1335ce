import numpy as np
import pytest

from simulator.navigation.personalized import Personalizer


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
