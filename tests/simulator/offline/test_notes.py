import json

import pytest
from click.testing import CliRunner

from advisor import AdvisorError
from simulator.cli import main
from simulator.offline import evaluate, score_lists

LISTS = {"user": ["u", "v"], "item": ["a", "b"], "rank": [1, 1]}
TEST = {"user": ["u", "v"], "item": ["a", "b"]}


def test_a_clean_split_has_no_notes():
    assert score_lists(LISTS, TEST, train={"user": ["u", "v"], "item": ["b", "a"]}).notes == []


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (
            {"train": {"user": ["u", "v", "v"], "item": ["b", "b", "b"]}},
            'also in the training rows: 1 of 2, such as user "v" with item "b"',
        ),
        ({"test": {"user": [*"uvv"], "item": [*"abb"]}}, "1 of 3 rows that repeat"),
        ({"test": {"user": [*"uvw"], "item": [*"abb"]}}, "no list, and score 0: 1 of 3"),
        ({"test": {"user": ["u"], "item": ["a"]}}, "having no test rows: 1."),
        ({"test": TEST | {"rating": [0, 1]}}, "0 or less, as in 1 of 2 rows"),
        ({"test": TEST | {"action": ["buy", "hide"]}}, "all its 2 actions count alike"),
        ({"test": TEST | {"user_rating": [5, 1]}}, "--column rating=user_rating"),
    ],
)
def test_scoring_says_what_it_ignored(changes, expected):
    (note,) = score_lists(**{"lists": LISTS, "test": TEST} | changes).notes
    assert expected in note


def test_the_cures_work_even_if_the_training_rows_have_no_ratings():
    report = score_lists(
        LISTS,
        TEST | {"user_rating": [0, 1]},
        train={"user": ["u"], "item": ["b"]},
        columns={"rating": "user_rating"},
        good="rating > 0",
    )
    assert report.notes == []
    assert [row["mrr"] for row in report.tables["by_user"]] == [None, 1]


def test_a_repeated_row_is_dropped_before_the_split_and_counted():
    report = evaluate({"user": [*"uuuu"], "item": [*"abab"]}, ["popular"], exclude="none", top=1)
    assert {row["metric"]: row["mean"] for row in report.rows}["recall"] == 0
    assert report.notes[0].startswith("Ignored 2 of 4 rows")


def test_a_split_that_lacks_times_points_to_the_column_that_may_hold_them():
    with pytest.raises(AdvisorError, match="--column time=unixReviewTime"):
        evaluate(TEST | {"unixReviewTime": [1, 2]}, ["popular"], split="last")


def test_the_command_names_ignored_columns_in_both_forms(tmp_path):
    path = tmp_path / "reviews.csv"
    rows = "".join(f"u{n % 3},i{n},{n % 5},{1_300_000_000 + n}\n" for n in range(9))
    path.write_text("reviewerID,asin,user_rating,unixReviewTime\n" + rows)
    arguments = ["evaluate", str(path), "--recommender", "popular"]
    notes = CliRunner().invoke(main, arguments).stderr.splitlines()
    assert [note.split()[-1] for note in notes] == ["rating=user_rating.", "time=unixReviewTime."]
    assert json.loads(CliRunner().invoke(main, [*arguments, "--json"]).stdout)[0]["notes"] == notes
