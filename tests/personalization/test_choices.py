import numpy as np
import pytest

from advisor.personalization import stable_ids
from advisor.personalization.choices import Choices, rows_by_id
from tests.personalization.user_numbers import user_numbers

# The village's item "1" is in row 0.
PAIRS = [("ann", "3"), ("bob", "1"), ("ann", "1"), ("ann", "3"), ("cy", "2"), ("bob", "2")]


def plain(choices):
    return user_numbers(choices), choices.users.tolist(), choices.rows.tolist()


@pytest.fixture
def choices(village):
    return Choices(village).with_choices(PAIRS)


def test_a_user_counts_once_for_an_item(choices):
    assert len(choices) == 5
    assert choices.popularity.tolist() == [2, 2, 1] + [0] * 9
    assert choices.items_per_user.tolist() == [2, 2, 1]


def test_overlaps_and_votes(choices):
    assert choices.overlaps(np.array([0, 2])).tolist() == [2, 1, 0]
    assert choices.votes(np.array([1, 0.5, 0.25])).tolist() == [1.5, 0.75, 1] + [0] * 9


def test_adding_one_by_one_gives_the_same_arrays(village, choices):
    singly = Choices(village)
    for pair in PAIRS:
        singly = singly.with_choices([pair])
    assert plain(singly) == plain(choices)


@pytest.mark.parametrize("most_recent", [0, 2, 100])
def test_taking_choices_away_is_as_if_they_were_never_made(village, monkeypatch, most_recent):
    monkeypatch.setattr(stable_ids, "MOST_RECENT", most_recent)
    choices = Choices(village).with_choices([*PAIRS, ("di", "4")])
    fewer = choices.keep_only({"ann": [], "bob": ["2", "5"], "cy": [], "stranger": []})
    assert plain(fewer.with_choices([("ann", "1")])) == (
        {"bob": 0, "di": 1, "ann": 2},
        [0, 1, 2],
        [1, 3, 0],
    )
    assert (fewer.user_count, choices.user_count) == (2, 4)


def test_a_user_whose_only_item_is_gone_has_no_number(village):
    assert plain(Choices(village).with_choices([("ann", "gone"), ("bob", "2")])) == (
        {"bob": 0},
        [0],
        [1],
    )


def test_no_choices_give_zeros(village, choices):
    none, no_rows = Choices(village), np.empty(0, np.intp)
    assert none.votes(np.empty(0)).tolist() == none.popularity.tolist() == [0] * 12
    assert none.overlaps(np.array([1])).tolist() == []
    assert choices.overlaps(no_rows).tolist() == [0, 0, 0]


@pytest.mark.parametrize("unknown", [1, 100])
def test_rows_are_found_among_few_ids_or_many(village, unknown):
    ids = {"12", "3", *(f"x{n}" for n in range(unknown))}
    assert rows_by_id(village, ids) == {"3": 2, "12": 11}
