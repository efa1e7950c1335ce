import numpy as np
import pytest

from simulator.datasets import Events
from simulator.recommenders import Query, load_recommender
from simulator.recommenders.follows import Follows

A, B, C, D, E = range(5)


def visits(*each):
    """Each visit is a list of (item, action), all by one user."""
    rows = [(number, *step) for number, visit in enumerate(each) for step in visit]
    sessions, items, actions = zip(*rows, strict=True)
    return Events(
        ["ann"],
        list("abcde"),
        np.zeros(len(rows), int),
        np.array(items),
        actions=np.array(actions, object),
        sessions=np.array(sessions),
    )


HISTORY = visits(
    [(A, "cheaper"), (B, "end")],
    *[[(A, "nicer"), (C, "end")]] * 2,
    *[[(E, "end")]] * 9,
)


def ranking(recommender, query):
    return "".join("abcde"[item] for item in (-recommender.score(query)).argsort(kind="stable"))


@pytest.mark.parametrize(
    ("spec", "query", "expected"),
    [
        ("follows(actions=true)", Query(0, A, "cheaper"), "bcead"),
        ("follows(actions=true)", Query(0, A, "unheard of"), "cbead"),
        ("follows", Query(0, A, "cheaper"), "cbead"),
        ("follows", Query(), "eacbd"),
        # A came after B only across two visits, which is not following.
        ("follows", Query(0, B, "end"), "eacbd"),
    ],
)
def test_it_backs_off_from_action_to_item_to_frequency(spec, query, expected):
    recommender = load_recommender(spec)
    recommender.fit(HISTORY)
    assert ranking(recommender, query) == expected


def test_fitting_is_observing_one_by_one():
    fitted, observing = Follows(actions=True), Follows(actions=True)
    fitted.fit(HISTORY)
    observing.fit(HISTORY.take(np.arange(1)))
    for event in list(HISTORY)[1:]:
        observing.observe(event)
    for query in (Query(0), Query(0, A, "cheaper"), Query(item=A)):
        assert fitted.score(query).tolist() == observing.score(query).tolist()


def test_ratings_follow_each_other_in_time_and_a_user_goes_on_from_their_latest():
    users, items, times = np.array([[0, 1, 0, 1], [D, A, A, B], [3, 2, 1, 0]])
    recommender = Follows()
    recommender.fit(Events(["ann", "bo"], list("abcde"), users, items, times=times.astype(float)))
    assert ranking(recommender, Query(user=1)) == "dabce"
