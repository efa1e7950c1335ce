import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from simulator.metrics.intervals import interval, user_means
from simulator.metrics.ranking_loss import ranking_loss


@pytest.mark.parametrize(
    ("learned", "loss"), [([3, 2, 1], 0), ([1, 2, 3], 1), ([1, 1, 1], 0.5), ([2, 3, 1], 1 / 3)]
)
def test_ranking_loss_by_hand(learned, loss):
    assert ranking_loss([0.5, 0.3, 0.2], learned) == pytest.approx(loss)


@given(st.permutations(range(7)))
def test_without_ties_the_loss_is_kendalls_distance(learned):
    assert ranking_loss(range(7), learned) == pytest.approx(
        (1 - stats.kendalltau(range(7), learned)[0]) / 2
    )


def test_an_interval_is_students():
    figures = np.array([3.0, 5, 4, 9, math.nan])
    low, high = stats.ttest_1samp(figures[:-1], 0).confidence_interval()
    assert interval(figures) == pytest.approx({"mean": 5.25, "low": low, "high": high}, abs=1e-6)


def test_what_is_undefined_is_none():
    assert interval(np.array([2.0])) == {"mean": 2, "low": None, "high": None}
    assert interval(user_means(np.full((2, 3), math.nan)))["mean"] is None
