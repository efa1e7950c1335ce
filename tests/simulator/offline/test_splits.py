from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor import AdvisorError
from simulator.datasets import read_events
from simulator.offline import selectors
from simulator.offline.selector_parser import as_selector
from simulator.offline.splits import Split, make_splits


def random_ratings(seed):
    rng = np.random.default_rng(seed)
    return read_events(
        {
            header: rng.integers(most, size=60)
            for header, most in (("user", 8), ("item", 30), ("rating", 5), ("time", 20))
        }
    )


@given(
    st.integers(0, 999),
    st.sampled_from([("user", 1), ("user", 3), ("last", 2), ("time", 1)]),
    st.sampled_from([0.2, 0.5, 1, 3]),
)
def test_train_and_test_together_are_the_input(seed, how_and_folds, holdout):
    events, (how, folds) = random_ratings(seed), how_and_folds
    splits = list(make_splits(events, how, holdout, folds, seed))
    assert len(splits) == folds
    for split in splits:
        assert Counter(split.train) + Counter(split.test) == Counter(events)
        assert how != "time" or split.train.times.max() < split.test.times.min()
        assert how == "time" or set(split.test.users) <= set(split.train.users)
    tested = [user for split in splits for user in split.users]
    assert len(tested) == len(set(tested))


def test_the_order_of_the_rows_does_not_change_a_split():
    events = random_ratings(0).latest()
    one, other = (
        next(make_splits(e, "user", 0.3, 1, 7))
        for e in (events, events.take(np.arange(len(events))[::-1]))
    )
    assert set(one.test) == set(other.test)


def test_close_timestamps_keep_their_order():
    events = read_events({"user": [1, 1], "item": ["b", "a"], "time": [1700000060, 1700000001]})
    held = next(make_splits(events, "last", 1, 1, 0)).test
    assert [held.item_ids[item] for item in held.items] == ["b"]


@pytest.fixture
def select():
    """Items 1 to 10. The first user trained on 1 to 6 and is tested on 7."""
    events = read_events(
        {"user": [0] * 7 + [1] * 2, "item": [*range(1, 8), 2, 9], "rating": [3] * 6 + [4.5, 1, 1]},
        items=["8", "10"],
    )
    split = Split(events.take(events.items != 6), events.take(events.items == 6))
    return lambda selector, exclude="none": (
        np.flatnonzero(split.select(as_selector(selector), 0, as_selector(exclude))) + 1
    ).tolist()


def test_decoys_are_drawn_after_exclusion(select):
    assert select("add_random(test, 3)", exclude="train") == [7, 8, 9, 10]


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("all - train - test", [8, 9, 10]),
        ("test | popular(1)", [2, 7]),
        ("popular(99) & (all - train)", [9]),
        ("rating >= 4.5", [7]),
        ("rating > 4.5", []),
        ("(rating == 4.5) | none", [7]),
        (selectors.popular(1) | (selectors.rating < 5), [2, 7]),
    ],
)
def test_selectors_compose(select, selector, expected):
    assert select(selector) == expected


def test_a_sample_is_the_same_for_every_recommender(select):
    assert len(set(select("sample(train, 4)")) & set(range(1, 7))) == 4
    assert select("sample(train, 4)") == select("sample(train, 4)")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "tests",
        "5",
        "popular",
        "popular(-1)",
        "test | 3",
        "sample(3, 3)",
        "rating",
        "__import__('os')",
        "test.text",
        "(" * 999,
    ],
)
def test_a_bad_selector_is_refused(text):
    with pytest.raises(AdvisorError, match="selector"):
        as_selector(text)
