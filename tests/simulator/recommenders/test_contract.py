"""What every recommender must do, built in or not."""

import pickle
from copy import deepcopy
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from simulator.datasets import Events
from simulator.recommenders import RECOMMENDERS, Query, load_recommender

USERS, ITEMS = 9, 12
NEW_USER, NEW_ITEM = USERS - 1, ITEMS - 1
QUERIES = [
    Query(),
    Query(user=0),
    Query(item=1),
    Query(user=2, item=3, action="view"),
    Query(user=NEW_USER),
    Query(item=NEW_ITEM),
    Query(user=NEW_USER, item=NEW_ITEM, action="never seen"),
]
OWN = """\
import numpy as np


class Tally:
    def fit(self, history):
        self.counts = np.bincount(history.items, minlength=len(history.item_ids))

    def score(self, query):
        return self.counts

    def observe(self, event):
        self.counts[event.item] += 1
"""


def random_history(kind, seed):
    """Its item ids are the village's. The last user and the last item have no events."""
    random, size = np.random.default_rng(seed), 60
    users, items = random.integers(NEW_USER, size=size), random.integers(NEW_ITEM, size=size)
    clicks = Events(list("abcdefghi"), [str(n + 1) for n in range(ITEMS)], users, items)
    columns = {
        "clicks": {},
        "ratings": {"ratings": random.integers(6, size=size).astype(float)},
        "equal ratings": {"ratings": np.ones(size)},
        "log": {
            "times": np.arange(size, dtype=float),
            "actions": random.choice(np.array(["view", "end"], object), size),
            "sessions": users.copy(),
        },
    }
    return replace(clicks, **columns[kind])


@pytest.fixture(params=["ratings", "equal ratings", "clicks", "log"])
def kind(request):
    return request.param


@pytest.fixture
def history(kind):
    return random_history(kind, seed=1)


@pytest.fixture(params=[*RECOMMENDERS, "tally_of_mine:Tally"])
def name(request, tmp_path, monkeypatch):
    (tmp_path / "tally_of_mine.py").write_text(OWN, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    return request.param


@pytest.fixture
def fitted(name, village):
    def fitted(history):
        recommender = load_recommender(name, seed=3, catalog=village)
        recommender.fit(history)
        return recommender

    return fitted


def answers(recommender):
    scores = [recommender.score(query) for query in QUERIES]
    return scores + [recommender.predict(user, np.arange(ITEMS)) for user in (0, NEW_USER)]


def nothing_of(history):
    return history.take(np.zeros(len(history), bool))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [0, 1, 60])
def test_any_query_gets_a_number_or_nan_for_each_item(fitted, history, size):
    figures = np.array(answers(fitted(history.take(np.arange(size)))))
    assert figures.shape == (len(QUERIES) + 2, ITEMS)
    assert not np.isinf(figures).any()


def test_any_query_gets_something_to_recommend(fitted, history):
    recommender = fitted(history)
    assert all(np.isfinite(recommender.score(query)).any() for query in QUERIES)


def test_predictions_follow_the_items_asked_for(fitted, history):
    recommender, some = fitted(history), np.array([5, 2, 5])
    every = recommender.predict(0, np.arange(ITEMS))
    assert recommender.predict(0, some) == pytest.approx(every[some], nan_ok=True)
    assert recommender.predict(0, some[:0]).shape == (0,)


def test_observed_events_are_learned_from(name, fitted, history):
    recommender = fitted(nothing_of(history))
    before = answers(recommender)
    for event in history:
        recommender.observe(event)
    assert np.array_equal(answers(recommender), before, equal_nan=True) == (name == "random")


def test_fitting_again_starts_afresh(fitted, history, kind):
    other = random_history(kind, seed=2)
    used = fitted(other)
    used.observe(next(iter(other)))
    answers(used)
    used.fit(history)
    assert_array_equal(answers(used), answers(fitted(history)))


def test_one_seed_gives_one_answer_whatever_was_asked_before(fitted, history):
    first, second = fitted(history), fitted(history)
    backwards = [second.score(query) for query in reversed(QUERIES)]
    assert_array_equal([first.score(query) for query in QUERIES], backwards[::-1])


def test_a_pickled_recommender_answers_alike(fitted, history):
    recommender = fitted(history)
    early = pickle.dumps(recommender)
    expected = answers(recommender)
    for pickled in (early, pickle.dumps(recommender)):
        assert_array_equal(answers(pickle.loads(pickled)), expected)


def test_the_caller_may_change_an_answer(fitted, history):
    recommender = fitted(history)
    expected = deepcopy(answers(recommender))
    for figures in answers(recommender):
        figures[:] = -7
    assert_array_equal(answers(recommender), expected)


def test_inputs_are_left_as_they_were(fitted, history):
    original, items = deepcopy(history), np.array([4, 0, 2])
    recommender = fitted(history)
    answers(recommender)
    recommender.predict(0, items)
    for event in original:
        recommender.observe(event)
    assert list(history) == list(original)
    assert_array_equal(history.matrix.toarray(), original.matrix.toarray())
    assert items.tolist() == [4, 0, 2]
