"""Which column a line means, which end of it, and how the reply says so."""

import pytest

from advisor import Advisor
from advisor.moves import AttemptConstrain, Constraint

COURSES = """\
name,price,subscribers,reviews
Algebra,20,900,500
Botany,50,100,800
Cookery,30,5000,20
Drawing,29,40,3
"""
GAMES = """\
name,rank,play time,price,lowest temperature,temperament
Ash,3,0,20,-20,Friendly
Birch,1,30,29,-5,Aloof
Cedar,2,90,30,0,Friendly
Damson,4,45,60,-15,Alert
"""
KITCHENS = """\
name,country,cuisine,wheelchair
Ume,Japan,French,yes
Nori,France,Japanese,no
Kiri,Japan,Japanese,no
Pin,France,French,no
"""


def said(load, table, line):
    chat = Advisor(load(table)).start("ann")
    reply = chat.say(line)
    return [item.name for item in chat.matches()], reply.text


@pytest.mark.parametrize(
    ("table", "line", "first"),
    [
        (COURSES, "most subscribers", "Cookery"),
        (COURSES, "the most reviews", "Botany"),
        (GAMES, "highest rank", "Birch"),
        (GAMES, "top ranked", "Birch"),
        (GAMES, "lowest ranked", "Damson"),
    ],
)
def test_an_extreme_is_the_right_end_of_the_right_column(load, table, line, first):
    assert said(load, table, line)[0][0] == first


@pytest.mark.parametrize(
    ("table", "line", "names"),
    [
        (GAMES, "below -10", {"Ash", "Damson"}),
        (GAMES, "a friendly one", {"Ash", "Cedar"}),
        (KITCHENS, "I can't do any steps", {"Ume"}),
    ],
)
def test_a_wish_finds_the_column_that_it_does_not_name(load, table, line, names):
    assert set(said(load, table, line)[0]) == names


def test_a_cuisine_is_no_answer_to_where(load):
    advisor, where = Advisor(load(KITCHENS)), AttemptConstrain("country")
    for line, column in [("Japanese", "cuisine"), ("Japan", "country")]:
        assert list(advisor.understand(line, after=where)) == [Constraint(column, (line,))]


def test_rank_one_is_called_the_best(load):
    assert "the best rank (1)" in said(load, GAMES, "highest rank")[1]


def test_a_strict_limit_is_never_told_as_a_stricter_one(load):
    table = COURSES.replace("Drawing,29", "Drawing,12")
    names, text = said(load, table, "under $30")
    assert set(names) == {"Algebra", "Drawing"}
    assert "up to 29" in text


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("never anywhere expensive", "price not expensive | very expensive always"),
        ("never anywhere with parking", "parking = no always"),
        ("never anywhere without parking", "parking = yes always"),
        ("never anything but Thai", "cuisine = Thai always"),
        ("never again Greek", "cuisine not Greek always"),
        ("don't ever recommend Greek", "cuisine not Greek always"),
        ("from now on, no Thai", "cuisine not Thai always"),
    ],
)
def test_a_standing_rule_is_not_inverted(heard, line, rule):
    assert heard(line) == rule


def test_digits_that_are_no_number_are_named(heard):
    assert "unclear" in heard("1,51.50")


def test_show_me_one_shows_one(village):
    reply = Advisor(village).start("ann").say("cheap, show me one")
    assert (reply.act, "second option" in reply.text) == ("recommend_item", False)
