"""Sheets of second-hand bikes and of holiday camps, in which one thing has several spellings."""

import pytest

from advisor import Advisor

BIKES = """\
Bike,Type,Price,Wheels,Weight (kg),Condition,Miles away,Status
Ash,Mountain,350,29,13,Good,15,available
Birch,MTB,600,24 inch,15,Good,28,available
Cedar,Electric,850,\"24\"\"\",24,Excellent,8,available
Damson,E-bike,480,\"20\"\"\",22,Fair,26,reserved
Elm,Folding,90,\"20\"\"\",14,Good,4,SOLD
Fern,Folding,160,\"16\"\"\",12,Needs work,13,available
"""
CAMPS = """\
Camp,Ages,Drop-off
Ash,5-10,8:30
Birch,9-14,8:00
Cedar,4-8,7:45
Damson,6-8,8:00
Elm,11-16,8:30
"""


def talk(load, table, *lines):
    chat = Advisor(load(table)).start("ann")
    reply = [chat.say(line) for line in lines][-1]
    return {item.name for item in chat.matches()}, reply


@pytest.mark.parametrize(
    ("table", "line", "names"),
    [
        (BIKES, "a mountain bike", {"Ash", "Birch"}),
        (BIKES, "an MTB", {"Ash", "Birch"}),
        (BIKES, "an e-bike", {"Cedar", "Damson"}),
        (BIKES, "24 inch wheels", {"Birch", "Cedar"}),
        (BIKES, "folding", {"Fern"}),
        (BIKES, "I can't go past 400", {"Ash", "Fern"}),
        (BIKES, "a folding bike that hasn't been sold", {"Fern"}),
        (CAMPS, "for my 7 year old", {"Ash", "Cedar", "Damson"}),
    ],
)
def test_every_item_that_fits_matches(load, table, line, names):
    assert talk(load, table, line)[0] == names


@pytest.mark.parametrize("line", ["drop off by 8am", "drop-off 8:00 or earlier"])
def test_a_limit_on_a_time_of_day_is_admitted_and_not_misread(load, line):
    moves = Advisor(load(CAMPS)).understand(line)
    assert "unclear" in {move.act for move in moves}
    assert "provide_constrain" not in {move.act for move in moves}


def test_a_status_of_yes_or_no_hides_nothing(load):
    assert len(Advisor(load("name,status\nAsh,yes\nElm,no\n")).start("ann").matches()) == 2


def test_the_reason_for_a_no_is_ruled_out(load):
    names, _ = talk(load, BIKES, "the cheapest", "no, that one needs work")
    assert names == {"Ash", "Birch", "Cedar", "Damson"}


def test_the_reason_for_a_no_adds_to_what_was_ruled_out(load):
    names, _ = talk(load, BIKES, "the cheapest, but no mountain bikes", "no, that one is folding")
    assert names == {"Cedar", "Damson"}


def test_that_one_is_expensive_asks_for_a_cheaper_one(load):
    names, _ = talk(load, BIKES, "the heaviest", "that one is expensive")
    assert names == {"Ash", "Birch", "Damson", "Fern"}


@pytest.mark.parametrize(
    ("line", "best"), [("which is lighter?", "Ash"), ("which is closer?", "Cedar")]
)
def test_a_question_after_a_comparison_is_about_those_items(load, line, best):
    _, reply = talk(load, BIKES, "the cheapest", "compare Ash and Cedar", line)
    assert [item.name for item in reply.items] == ["Ash", "Cedar"]
    assert reply.text.startswith(f"{best} has the lower")
