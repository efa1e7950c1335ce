import numpy as np
import pytest

from advisor.retrieval.quality import bayesian_average


def test_an_item_at_the_upper_quartile_of_votes_is_drawn_half_way_to_the_mean():
    ratings, votes = np.array([3.0, 4, 4, 5, 4]), np.array([10.0, 20, 30, 40, 50])
    assert bayesian_average(ratings, votes)[3] == pytest.approx(4.5)


def test_the_mean_is_worth_at_least_five_votes():
    assert bayesian_average(np.array([5.0, 3]), np.array([1.0, 1]))[0] == pytest.approx(
        (5 + 5 * 4) / 6
    )
