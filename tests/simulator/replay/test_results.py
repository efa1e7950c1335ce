import math

import pytest
from scipy.stats import ttest_rel

from simulator.replay.results import ReplayResult, summarize_replay


def difference(users, first, second):
    results = {"a": ReplayResult(), "b": ReplayResult()}
    for result, figures in zip(results.values(), (first, second), strict=True):
        for user, figure in zip(users, figures, strict=True):
            result.add(user, {"mrr": figure})
    (row,) = summarize_replay(results).tables["differences"]
    return row


def test_with_equally_active_users_it_is_the_paired_t_interval_of_their_means():
    row = difference([0, 1, 2, 0, 1, 2], [1, 0, 1, 1, 0.5, 0], [0, 0, 1, 0.5, 0, 0.5])
    low, high = ttest_rel([1, 0.25, 0.5], [0.25, 0, 0.75]).confidence_interval()
    expected = {"mean": 0.25, "low": low, "high": high, "events": 6, "users": 3}
    assert {key: row[key] for key in expected} == pytest.approx(expected, abs=1e-6)


def test_the_mean_is_over_events_as_in_the_summary():
    assert difference([0, 0, 0, 1], [1, 1, 1, 0], [0, 0, 0, 1])["mean"] == 0.5


def test_only_events_that_both_have_a_figure_for_are_paired():
    row = difference([0, 1, 2], [math.nan, 1, 0.5], [0, 0.25, math.nan])
    assert (row["mean"], row["events"]) == (0.75, 1)
    row = difference([0, 1], [math.nan, 1], [0, math.nan])
    assert (row["mean"], row["events"]) == (None, 0)
