"""Which column a line means, which end of it, and how the reply says so."""

import pytest

from advisor import Advisor
from advisor.moves import AttemptConstrain, Constraint, Describe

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
COLLEGES = """\
name,degree length,in state tuition,out of state tuition,room and board
Alder,4 Year,5000,20000,9000
Beech,2 Year,3000,8000,7000
Cedar,4 Year,9000,9500,6000
Deal,2 Year,4000,12000,11000
"""
PHONES = """\
name,refresh rate,internal memory,ram,height
Ray,60,128,8,140
Sol,120,512,12,160
Vega,90,256,8,210
"""
WHISKIES = """\
name,price,description
Glenardle 12,60,Honey and heather with a hint of marzipan.
Glenardle 18,140,Dried fruit and oak.
Harbour Blend,25,A blend with some Glenardle in it. Out of curiosity we tried it with water.
Raven,300,Very smoky and dry.
Spider-Man Edition,45,Light and sweet.
"""
CHEESES = """\
name,country,producer,year,sodium (mg),fat (g),calcium
Ardent,France,Les Monts,2016,400,8,720 mg/100g
Bay Blue,United States,Marin French Cheese,2018,450,10,150 mg/100g
Comte,France,Fort Lucotte,2019,300,30,900 mg/100g
Dunlop,Scotland,Clerkland,2017,800,5,300 mg/100g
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
        (COLLEGES, "where is room and board cheapest in the country?", "Cedar"),
        (WHISKIES, "Which Glenardle costs the least?", "Glenardle 12"),
        (WHISKIES, "just out of curiosity, what's the most expensive?", "Raven"),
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
        (COLLEGES, "a 4 year school", {"Alder", "Cedar"}),
        (COLLEGES, "out of state tuition is 10k or less", {"Beech", "Cedar"}),
        (COLLEGES, "room and board below 8000 a year", {"Beech", "Cedar"}),
        (CHEESES, "from 2018 on", {"Bay Blue", "Comte"}),
        (CHEESES, "nothing earlier than 2018", {"Bay Blue", "Comte"}),
        (CHEESES, "below 500 mg of sodium and 10 grams of fat", {"Ardent"}),
        (CHEESES, "over 700 mg calcium", {"Ardent", "Comte"}),
        (CHEESES.replace("name", "cheese"), "a French cheese", {"Ardent", "Comte"}),
        (PHONES, "120Hz", {"Sol"}),
        (PHONES, "512 GB storage", {"Sol"}),
        (PHONES, "at least 1.5 metres tall", {"Sol", "Vega"}),
        (COURSES, "we're not allowed to go above 25 dollars", {"Algebra"}),
    ],
)
def test_a_wish_finds_the_column_that_it_does_not_name(load, table, line, names):
    assert set(said(load, table, line)[0]) == names


def test_words_are_found_in_their_other_forms(load):
    assert said(load, WHISKIES, "anything with spiderman")[0] == ["Spider-Man Edition"]
    assert "Raven" not in said(load, WHISKIES, "no smoke")[0]


def test_a_refused_word_of_a_label_is_not_wanted(load):
    table = "name,smoke level,description\nAsh,1,Fresh and clean.\nElm,5,Full of smoke.\n"
    assert list(Advisor(load(table)).understand("no smoke")) == [Describe(none_of=("smoke",))]


def test_a_rare_form_of_a_verb_is_no_typo(load):
    assert len(said(load, WHISKIES, "one that the critics raved about")[0]) == 5


def test_with_notes_of_something_asks_no_question(load):
    moves = Advisor(load(WHISKIES)).understand("I'm hunting for one with notes of marzipan")
    assert {move.act for move in moves} == {"describe"}


@pytest.mark.parametrize(("line", "count"), [("a US place", 1), ("FIND US A PLACE", 2)])
def test_us_is_a_country_only_among_small_letters(load, line, count):
    table = "name,country\nAsh,United States\nElm,France\n"
    assert len(said(load, table, line)[0]) == count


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
