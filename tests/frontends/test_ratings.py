import io
import sys

import pytest

from advisor import Advisor
from advisor.frontends.channel import Pipe
from advisor.frontends.chat import run_chat
from advisor.frontends.ratings import OFF_THE_SCALE, parse_rating


@pytest.mark.parametrize(
    "line",
    ["4", " Four! ", "4 stars", "4★", "4/5", "four out of five", "I'd give it a 4", "4, thanks"],
)
def test_a_rating_is_read_in_any_usual_form(line):
    assert parse_rating(line) == 4


@pytest.mark.parametrize("line", ["7", "0", "-1", "4.5", "4,5", "ten", "4/10", "3 or 4", "9" * 50])
def test_a_number_that_is_not_on_the_scale_is_told_apart(line):
    assert parse_rating(line) == OFF_THE_SCALE


@pytest.mark.parametrize("line", ["", "thanks", "table for 4", "4 star hotels", "the second one"])
def test_other_lines_are_no_rating(line):
    assert parse_rating(line) is None


def test_the_terminal_reads_a_rating_in_the_same_way(village, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"quit\n4.5\nfour stars\n")))
    ratings = []
    run_chat(Advisor(village), "ann", Pipe(as_json=False), lambda _, given: ratings.append(given))
    assert ratings == [4]
