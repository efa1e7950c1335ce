"""Wishes, questions and details read as English, whatever the column."""

import pytest

from advisor import Advisor
from advisor.language.generation.questions import question_words
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import AskDetail, Constraint

LEVELS = ["poor", "fair", "good", "very good", "excellent"]


@pytest.mark.parametrize(
    ("header", "cells", "wish", "words"),
    [
        ("Seats", [2, 5, 7], {"min": 7}, "things with at least 7 seats"),
        ("Seats", [1, 4, 7], {"min": 4, "max": 4}, "things with 4 seats"),
        ("Bedrooms", [1, 2, 3], {"any_of": (1,)}, "things with 1 bedroom"),
        ("Sleeps", [1, 2, 4], {"min": 2}, "things for at least 2 people"),
        ("Min Age", [3, 8, 12], {"max": 6}, "things for age 6"),
        ("Minimum Nights", [1, 2, 30], {"max": 1}, "things for a stay of 1 night"),
        ("Year", [2001, 2018, 2020], {"min": 2018}, "things from 2018 or later"),
        ("Price", ["€9", "€20", "€40"], {"max": 25}, "things priced under €25"),
        ("Price", ["€9", "€20", "€40"], {"max": 20}, "things priced up to €20"),
        ("RAM", ["4GB", "8GB", "16GB"], {"min": 8}, "things with at least 8 GB of RAM"),
        ("Weight (kg)", [1, 2, 5], {"min": 1, "max": 3}, "things with a weight of 1 to 3 kg"),
        ("Price", ["$", "$$", "€€", "$$$"], {"any_of": ("$$", "€€")}, "things priced $$"),
        ("Service", LEVELS, {"none_of": ("poor",)}, "things with at least fair service"),
        ("Mood", ["calm", "wild"], {"none_of": ("wild",)}, "things whose mood is not wild"),
    ],
)
def test_a_wish(table, header, cells, wish, words):
    assert Verbalizer(table(header, cells)).items_phrase([Constraint(header, **wish)]) == words


@pytest.mark.parametrize(
    ("header", "having", "lacking", "asked"),
    [
        ("Freestanding", "freestanding things", "things that are not freestanding", "be"),
        ("Furnished", "furnished things", "things that are not furnished", "be"),
        ("Parking", "things with parking", "things without parking", "have"),
        ("Pool", "things with a pool", "things without a pool", "have a"),
        ("Accepts cards", "things accepting cards", "things not accepting cards", "accept"),
        ("On sale", "things on sale", "things not on sale", "be"),
    ],
)
def test_a_feature_of_any_part_of_speech(table, header, having, lacking, asked):
    catalog = table(header, ["yes", "no"])
    describe = Verbalizer(catalog)
    assert describe.items_phrase([Constraint(header, ("yes",))]) == having
    assert describe.items_phrase([Constraint(header, ("no",))]) == lacking
    assert question_words(catalog.columns[header], ()).startswith(f"Should it {asked} ")


@pytest.mark.parametrize(
    ("header", "cells", "words"),
    [
        ("Cuisines", ["Thai", "Greek"], "What type of cuisine would you like?"),
        ("Minimal price", ["€9", "€20"], "What is your budget: €9 or €20?"),
        ("Players", [2, 4], "For how many players?"),
    ],
)
def test_a_question(table, header, cells, words):
    catalog = table(header, cells * 2)
    assert Advisor(catalog, policy="paper").start("ann").reply.text == words


def test_the_two_ends_of_a_range_are_one_wish(games):
    wishes = [Constraint("Max Players", min=2), Constraint("Min Players", max=2)]
    assert Verbalizer(games).items_phrase(wishes) == "games for 2 players"


def test_many_alternatives_are_summed_up(table):
    cities = ("Oslo", "Rome", "Bern", "Riga", "Lima", "Kyiv", "Doha", "Baku")
    words = Verbalizer(table("City", cities)).items_phrase([Constraint("City", cities)])
    assert words == "things in Oslo, Rome, Bern, Riga, Lima or three others"


def test_minor_columns_and_images_are_told_only_when_asked_for(talk):
    overview = talk.send([AskDetail(item_id="Moss")]).text
    assert "Price: €12.50." in overview
    assert "Tax" not in overview
    assert "http" not in overview
    assert "https://example.org/3.png" in talk.send([AskDetail("Image", "Moss")]).text
