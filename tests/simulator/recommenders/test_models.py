"""Values worked by hand, and reference values on MovieLens."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from simulator.datasets import Event, Events, read_events
from simulator.recommenders import Query, load_recommender

_ = np.nan
NO_BIASES = "damping=1e15"
BASKETS = [[1, 1, _, _], [1, 1, 1, _], [1, _, _, _], [_, 1, 1, _], [_, _, 1, 1]]
# The mean is 3. Centred, the items are (2, 0, −2), (1, −1, 0), (0, −2, 2) and (0, 0, 0).
STARS = [[5, 4, _, 3], [3, 2, 1, 3], [1, _, 5, _]]
# The mean is 3, and the second item's residuals are half the first's.
HALVES = [[5, 4], [1, 2], [4, _], [2, _]]


def near(expected):
    return pytest.approx(expected, abs=1e-4, nan_ok=True)


def fit(spec, events):
    recommender = load_recommender(spec)
    recommender.fit(events)
    return recommender


def ratings(table):
    table = np.array(table, float)
    users, items = np.nonzero(~np.isnan(table))
    user_ids, item_ids = ([str(n) for n in range(size)] for size in table.shape)
    return Events(user_ids, item_ids, users, items, table[users, items])


def clicks(table):
    return replace(ratings(table), ratings=None)


def predicted(recommender, user, *items):
    return recommender.predict(user, np.array(items))


def test_bias_damps_an_items_distance_from_the_mean():
    # The mean is 3 and the users' biases cancel, so the first item's is (2 + 2) / (2 + 2).
    model = fit("bias(damping=2)", ratings([[5, 1, _], [5, 1, _]]))
    assert predicted(model, 0, 0, 1, 2) == near([4, 2, 3])


def test_predictions_stay_within_the_scale():
    # The third user is two stars kinder than the others, which would make 7.
    model = fit("bias(damping=0)", ratings([[5, 3], [5, 3], [_, 5]]))
    assert predicted(model, 2, 0) == near([5])


@pytest.mark.parametrize("name", ["bias", "cf", "weights", "mf"])
def test_clicks_predict_no_ratings(name):
    assert predicted(fit(name, clicks(BASKETS)), 0, 2) == near([_])


@pytest.mark.parametrize("name", ["bias", "rules", "cf", "weights", "mf"])
def test_a_stranger_gets_the_most_popular(name):
    assert fit(name, ratings(STARS)).score(Query(user=99)) == near([3, 2, 2, 2])


def test_a_batch_model_refits_once_its_events_have_grown_by_half():
    model = fit("rules", clicks([[1, 1, _], [1, 1, _]]))
    model.observe(Event(0, 2))
    assert model.score(Query()) == near([2, 2, 0])
    model.observe(Event(1, 2))
    assert model.score(Query()) == near([2, 2, 2])


def test_a_rule_is_confidence_over_the_rate_among_other_users():
    # (2/3) / (1/2) and (1/3) / (2/2). A user without events is not among the five.
    model = fit("rules", clicks([*BASKETS, [_, _, _, _]]))
    assert model.score(Query(item=0)) == near([_, 4 / 3, 1 / 3, 0])


def test_a_rule_that_divides_by_zero_scores_zero():
    assert fit("rules", clicks(BASKETS)).score(Query(item=2))[3] == 0


def test_rules_rank_for_a_user_by_summed_confidence():
    assert fit("rules", clicks(BASKETS)).score(Query(user=0))[2:] == near([1 / 3 + 2 / 3, 0])
    assert fit("rules(rules=1)", clicks(BASKETS)).score(Query(user=2))[1:] == near([2 / 3, 0, 0])


def test_a_user_and_an_item_together_weigh_the_same():
    model = fit("rules", clicks(BASKETS))
    personal, related = np.array([0, 2, 1, 0]) / 3, np.array([0, 4, 1, 0]) / 3
    both = sum((scores - scores.mean()) / scores.std() for scores in (personal, related))
    assert model.score(Query(user=2, item=0)) == near([_, *both[1:]])


@pytest.mark.parametrize(("spec", "cosine"), [("cf", 1 / 2), ("cf(shrink=true)", 1 / 2 * 2 / 3)])
def test_cf_relates_items_by_centred_cosine(spec, cosine):
    assert fit(spec, ratings(STARS)).score(Query(item=0)) == near([_, cosine, -cosine, 0])


def test_rounding_error_in_equal_ratings_is_no_similarity():
    assert fit("cf", ratings([[0.1, 0.1, 1]] * 3)).score(Query(item=0)) == near([_, 0, 0])


@pytest.mark.parametrize("events", [clicks(BASKETS), ratings(BASKETS)])
def test_cf_relates_clicks_and_equal_ratings_by_plain_cosine(events):
    assert fit("cf", events).score(Query(item=2)) == near([1 / 3, 2 / 3, _, 3**-0.5])


@pytest.mark.parametrize(
    ("settings", "offset"),
    [("caution=0", 1), ("caution=1.5", 0.5 / 2), ("caution=1, shrink=true", 0.25 / 1.25)],
)
def test_cf_predicts_from_positive_neighbours(settings, offset):
    # Only the second item is like the third, at 1/2 with one co-rater, and its residual is 1.
    model = fit(f"cf({settings}, {NO_BIASES})", ratings(STARS))
    assert predicted(model, 0, 2) == near([3 + offset])


def test_of_equal_neighbours_the_lowest_is_nearest():
    # The first and third items are both at 1/2 from the second, with residuals −2 and 2.
    model = fit(f"cf(neighbours=1, caution=0, {NO_BIASES})", ratings(STARS))
    assert predicted(model, 2, 1) == near([1])


def test_weights_are_a_ridge_regression_on_residuals():
    # (2 + 2) / (8 + 0.5 · 2 + 1) one way, and (2 + 2) / (2 + 0.5 · 4 + 1) the other.
    model = fit(f"weights(regularization=0.5, caution=1, {NO_BIASES})", ratings(HALVES))
    assert model.score(Query(item=1)) == near([0.4, _])
    assert model.score(Query(item=0)) == near([_, 0.8])
    assert predicted(model, 2, 1) == near([3.4])


def test_weights_on_clicks_share_the_credit_between_neighbours():
    # For the second item: [[3 + 1, 1], [1, 3 + 1]] w = [2, 2]. It shares no user with the last.
    model = fit("weights(regularization=0, caution=1)", clicks(BASKETS))
    assert model.score(Query(item=1)) == near([0.4, _, 0.4, -1])
    assert model.score(Query(user=2))[1] == near(0.4)


def test_weights_predict_the_baseline_when_no_items_share_a_user():
    assert predicted(fit(f"weights({NO_BIASES})", ratings([[5, _], [_, 1]])), 0, 1) == near([3])


def test_mf_takes_the_regularization_off_the_singular_value():
    settings = f"regularization=1, confidence=1, sweeps=60, {NO_BIASES}"
    model = fit(f"mf({settings})", ratings([[5, 1], [1, 5]]))
    assert predicted(model, 0, 0, 1) == near([4.5, 1.5])  # residuals of ±2, times (4 − 1) / 4
    assert model.score(Query(user=0)) == near([0.5, 0.5])  # clicks of 1, times (2 − 1) / 2
    assert model.score(Query(item=0)) == near([_, -1])


def test_mf_weighs_a_click_by_its_confidence():
    # 4 (1 − x)² + 2x is least at 3/4.
    model = fit("mf(regularization=1, confidence=4, sweeps=60)", clicks([[1]]))
    assert model.score(Query(user=0)) == near([0.75])


@pytest.mark.parametrize("name", ["rules", "cf", "weights", "mf"])
def test_a_large_catalog_needs_no_item_by_item_matrix(name):
    size, random = 12_000, np.random.default_rng(0)
    ids, stars = [str(n) for n in range(size)], random.integers(1, 6, size).astype(float)
    tracemalloc.start()
    try:
        model = fit(name, Events(ids[:600], ids, np.arange(size) % 600, np.arange(size), stars))
        model.score(Query(user=0, item=1))
        predicted(model, 0, 1)
        assert tracemalloc.get_traced_memory()[1] < size * size
    finally:
        tracemalloc.stop()


@pytest.fixture(scope="module")
def movielens(real_data):
    return read_events(real_data / "movielens-small" / "ratings.csv")


@pytest.mark.parametrize(
    ("spec", "sizes"),
    [("rules", [483, 858]), ("cf", [1174, 1293]), ("cf(shrink=true)", [1199, 1295])],
)
def test_movielens_networks_have_the_reference_components(movielens, spec, sizes):
    table = movielens.matrix.toarray()
    table = table[:, np.count_nonzero(table, axis=0) >= 20]
    model, size = fit(spec, ratings(np.where(table > 0, table, _))), table.shape[1]
    scores = np.array([model.score(Query(item=item)) for item in range(size)])
    ranked = np.argsort(-scores.round(9), kind="stable")

    def largest_component(n):
        links = sparse.csr_array(
            (np.ones(size * n), (np.arange(size).repeat(n), ranked[:, :n].flat))
        )
        links.resize(size, size)
        return np.bincount(connected_components(links, connection="strong")[1]).max()

    assert [largest_component(5), largest_component(20)] == sizes


@pytest.fixture(scope="module")
def accuracy(movielens):
    """RMSE and nDCG@10, with a random fifth of each user's ratings held out."""
    random, held = np.random.default_rng(0), np.zeros(len(movielens), bool)
    for user in range(len(movielens.user_ids)):
        rows = np.flatnonzero(movielens.users == user)
        held[random.choice(rows, round(len(rows) / 5), replace=False)] = True
    train = movielens.take(~held)
    seen, truth = train.matrix.toarray() > 0, movielens.take(held).matrix.toarray()
    discounts = 1 / np.log2(np.maximum(np.arange(1, 11), 2))

    def accuracy(spec):
        model, errors, ndcgs = fit(spec, train), [], []
        for user, stars in enumerate(truth):
            items = np.flatnonzero(stars)
            errors.extend(model.predict(user, items) - stars[items])
            scores = np.where(seen[user], -np.inf, model.score(Query(user)))
            top = np.argsort(-scores, kind="stable")[:10]
            ndcgs.append(stars[top] @ discounts / (np.sort(stars)[:-11:-1] @ discounts))
        return np.sqrt(np.mean(np.square(errors))), np.mean(ndcgs)

    return accuracy


def test_on_movielens_the_models_beat_their_baselines(accuracy):
    rmse, ndcg = {}, {}
    for name in ("popular", "bias", "rules", "cf", "weights", "mf"):
        rmse[name], ndcg[name] = accuracy(name)
    assert all(rmse[name] < rmse["bias"] - 0.005 for name in ("cf", "weights", "mf")), rmse
    personal = ("rules", "cf", "weights", "mf")
    assert all(ndcg[name] > ndcg["popular"] + 0.02 for name in personal), ndcg
