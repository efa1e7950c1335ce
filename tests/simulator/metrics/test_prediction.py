import numpy as np
import pytest
from scipy import sparse

from simulator.metrics.beyond_accuracy import beyond_accuracy
from simulator.metrics.prediction import prediction_accuracy
from simulator.metrics.top_n import RankedLists


def means(ratings, predictions, users=None):
    users = np.array(users or [0] * len(ratings))
    figures = prediction_accuracy(
        users,
        np.array(ratings, float),
        np.array(predictions, float),
        users.max() + 1,
        np.arange(1.0, 6),
    )
    return {metric: np.nanmean(values) for metric, values in figures.items()}


def test_ratings_predicted_in_reverse():
    found = means([5, 3, 1], [1, 3, 5])
    assert (found["prediction_ndcg"], found["half_life"]) == pytest.approx(
        (0.828955, 0.857643), abs=1e-6
    )


def test_an_unpredicted_rating_costs_ndcg_and_coverage_but_no_error():
    found = means([5, 3, 1], [5, 3, np.nan])
    assert (found["prediction_ndcg"], found["coverage"], found["rmse"]) == pytest.approx(
        (0.926899, 2 / 3, 0), abs=1e-6
    )


def test_errors_by_rating_and_by_user():
    found = means([1, 3, 3, 3], [4, 4, 2, 4], users=[0, 1, 1, 1])
    assert (found["rmse"], found["mae"]) == pytest.approx((np.sqrt(12 / 4), 6 / 4))
    assert (found["rmse_by_user"], found["mae_by_user"]) == pytest.approx((2, 2))


@pytest.mark.parametrize(
    ("predictions", "information", "entropy"),
    [([2.2, 1.9, 4.4, 3.6], 1, 1), ([3.1, 2.9, 3, 3.4], 0, 0), ([1, 2, 1, 2], 0, 1)],
)
def test_entropy_snaps_predictions_to_the_scale(predictions, information, entropy):
    found = means([1, 1, 5, 5], predictions)
    assert (
        found["mutual_information"],
        found["rating_entropy"],
        found["prediction_entropy"],
    ) == pytest.approx((information, 1, entropy))


def test_diversity_in_blocks_is_the_plain_mean_over_pairs():
    rng = np.random.default_rng(0)
    rated = rng.random((80, 900)) < 0.2
    listed = np.array([rng.choice(900, 9, replace=False) for _ in range(80)])
    unit = rated / np.sqrt(rated.sum(axis=0))
    expected = [1 - (unit[:, row].T @ unit[:, row])[np.triu_indices(9, 1)].mean() for row in listed]
    lists = RankedLists.from_rows(np.repeat(np.arange(80), 9), listed.ravel(), 9)
    assert beyond_accuracy(lists, sparse.csr_array(rated * 4.0))["diversity"] == pytest.approx(
        expected
    )
