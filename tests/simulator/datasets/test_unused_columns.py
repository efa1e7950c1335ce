import shlex

import pytest

from simulator.datasets import read_events

PAIRS = {"user": ["ann", "bo", "cy"], "item": ["a", "b", "c"]}
LARGE = [70, 85, 100]  # nothing but the header can give these away


@pytest.mark.parametrize(
    ("header", "cells", "role"),
    [
        ("user_rating", LARGE, "rating"),
        ("My Rating (of 100)", LARGE, "rating"),
        ("reviewscore", LARGE, "rating"),
        ("label:float", [0, 1, 1], "rating"),
        ("Bewertung", ["4,5", "3", "1"], "rating"),
        ("unixReviewTime", LARGE, "time"),
        ("rating_date", LARGE, "time"),
        ("reviewTime", ["09 13, 2009", "01 2, 2010", "01 3, 2010"], "time"),
        ("Zeit", [1710720000123, 1710720000124, 1710720000125], "time"),
        ("watched", ["2024-03-01", "2024-03-02", "2024-03-02"], "time"),
        ("user_session_id", ["x", "y", "y"], "session"),
    ],
)
def test_a_lookalike_is_not_read_but_named_with_a_cure_that_works(header, cells, role):
    table = PAIRS | {header: cells}
    events = read_events(table)
    (note,) = events.notes
    assert getattr(events, f"{role}s") is None
    assert shlex.split(note.removesuffix("."))[-2:] == ["--column", f"{role}={header}"]
    cured = read_events(table, columns={role: header})
    assert (len(getattr(cured, f"{role}s")), cured.notes) == (3, ())


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("title", ["Ran (1985)", "2001", "May"]),
        ("products", LARGE),
        ("sentiment", LARGE),
        ("time_zone", ["CET", "UTC", "EST"]),
        ("rating_id", [1, 2, 3]),
        ("price", [1.99, 5, 3]),
        ("user_rating", ["", "", ""]),
    ],
)
def test_other_columns_get_no_note(header, cells):
    assert read_events(PAIRS | {header: cells}).notes == ()


def test_a_rival_of_the_column_in_use_is_named_unless_the_choice_was_the_users():
    table = PAIRS | {"score": LARGE, "user_rating": [1, 2, 3], "helpful_vote": [0, 1, 2]}
    (note,) = read_events(table).notes
    assert '"user_rating", which looks like a rating, and used "score"' in note
    assert read_events(table, columns={"rating": "score"}).notes == ()


def test_recboles_histories_are_named_and_not_taken_for_times():
    (note,) = read_events(PAIRS | {"timestamp_list:float_seq": ["1", "1 2", "3"]}).notes
    assert note.endswith("whose cells are sequences.")
