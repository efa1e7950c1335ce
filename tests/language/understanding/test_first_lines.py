"""Ordinary first lines about small tables. Each expects the items that are left, best first."""

import pytest

from advisor import Advisor, Catalog

GAMES = """\
name,min players,max players,min age,play time,year,rating,mechanics,description
Salt Road,2,4,10,90,1987,7.9,Trading; Dice Rolling,Lead camels across the desert to trade in salt.
Moss,1,2,6,20,2021,6.5,Tile Placement,A quiet game of growing a garden on an old wall.
Tin Robots,3,8,8,45,2015,7.1,Dice Rolling,Robots brawl in a scrapyard until one is left standing.
Our Harbour,2,5,14,150,2005,8.4,Trading,Run a fishing port through storms and strikes.
Zombie Lunch,2,6,12,30,1999,5.8,Bluffing,Feed the zombies before they feed on you.
"""
CARS = """\
name,make,price (₹),seats,year,fuel,heated seats,seat material,lowest temperature
Arka,Norvik,450000,5,2017,Petrol,no,Cloth,-10
Bora,Norvik,900000,7,2020,Diesel,yes,Leather,-25
Cima,Tallis,150000,4,2009,Petrol,no,Cloth,0
Duna,Tallis,2500000,7,2023,Electric,yes,Leather,-5
"""
INNS = """\
name,address,type,rating,description
Ash Inn,"4 Hill St, Portland, OR 97201",Beach,4.1,Ten rooms above a bakery and far from Texas.
Elm Inn,"9 Austin Ave, Waco, TX 76701",Mountain,4.6,A stone lodge with a sauna.
Oak Inn,"2 Main St, Hyderabad",City,3.9,A tall glass tower with a pool on the roof and no sauna.
"""


def found(load, table, line):
    chat = Advisor(load(table)).start("ann")
    reply = chat.say(line)
    return [item.name.split()[-1 if table is CARS else 0] for item in chat.matches()], reply


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("a game for my 6 year old and grandma", {"Moss"}),
        ("for 7 people", {"Tin"}),
        ("must not exceed half an hour", {"Moss", "Zombie"}),
        ("at least an hour and a half", {"Salt", "Our"}),
        ("below 25 or above 100 minutes", {"Moss", "Our"}),
        ("something from the eighties", {"Salt"}),
        ("We lost at chess yesterday, so trading, ideally short", {"Salt", "Our"}),
        ("anything with zombies", {"Zombie"}),
        ("trading, but no camels", {"Our"}),
        ("a dice-free game for our anniversary", {"Moss", "Our", "Zombie"}),
        ("We played bluffing games all last winter. Now I want tile placement", {"Moss"}),
    ],
)
def test_a_sure_wish_filters(load, line, names):
    assert set(found(load, GAMES, line)[0]) == names


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("a 7 seater", {"Bora", "Duna"}),
        ("under 5 lakh", {"Arka", "Cima"}),
        ("at most half a million rupees", {"Arka", "Cima"}),
        ("do you have a 2017 Norvik?", {"Arka"}),
        ("lowest temperature of -20 or below", {"Bora"}),
        ("my office is 4 km away. I need a Norvik", {"Arka", "Bora"}),
        ("he won't shut up about his Tallis, but I want petrol", {"Arka", "Cima"}),
        ("no leather seats", {"Arka", "Cima"}),
    ],
)
def test_numbers_and_stories_as_people_say_them(load, line, names):
    assert set(found(load, CARS, line)[0]) == names


@pytest.mark.parametrize(
    ("line", "names"),
    [("somewhere in Oregon", ["Ash"]), ("in Texas", ["Elm"]), ("in hydrabad", ["Oak"])],
)
def test_a_place_is_found_in_an_address(load, line, names):
    assert found(load, INNS, line)[0] == names


@pytest.mark.parametrize(
    "line", ["ideally bluffing", "bluffing would be nice", "bluffing, but it's not essential"]
)
def test_a_hedged_wish_ranks_and_removes_nothing(load, line):
    names, _ = found(load, GAMES, line)
    assert (names[0], len(names)) == ("Zombie", 5)


def test_all_the_towns_of_a_country_are_told_as_the_country(load):
    towns = ["Rome, Italy", "Bari, Italy", "Lyon, France"] * 3
    table = "name,location\n" + "".join(f'N{n},"{town}"\n' for n, town in enumerate(towns))
    assert " in Italy." in found(load, table, "in Italy")[1].text


def test_words_work_with_an_extreme(load):
    assert found(load, GAMES, "the shortest game with dice")[0] == ["Tin", "Salt"]


def test_the_top_three_are_three(load):
    _, reply = found(load, GAMES, "the top 3")
    assert [item.name for item in reply.items] == ["Our Harbour", "Salt Road", "Tin Robots"]


@pytest.mark.parametrize(
    ("line", "named"), [("trading with unicorns", '"unicorns"'), ("the tallest", '"tallest"')]
)
def test_what_could_not_be_used_is_named(load, line, named):
    assert named in found(load, GAMES, line)[1].text


def test_a_word_that_no_cell_has_is_linked_to_a_value_by_meaning(load, meaning):
    names, reply = found(load, INNS, "seaside")
    assert (names[0], len(names)) == ("Ash", 3)
    assert "Beach" in reply.text


def test_a_superlative_is_linked_to_a_column_by_meaning(load, meaning):
    table = "name,undergrad enrollment,founded\nA,900,1901\nB,52000,1850\nC,7000,1990\n"
    assert found(load, table, "which has the most undergraduates?")[0] == ["B", "C", "A"]


def test_a_number_of_ratings_is_not_the_rating(real_data):
    schema = {"columns": {"Users Rated": {"label": "number of ratings"}}}
    games = Catalog.load(real_data / "catalogs" / "boardgames.csv", schema=schema)
    moves = Advisor(games).understand("What's the best rated worker placement game?")
    assert moves[-1].attribute == "Rating Average"


def test_a_generic_word_after_a_value_does_not_make_it_a_phrase(load):
    rows = [f"{n} Chinese Food,Chinese" for n in "ABCDEFGHIJKL"]
    table = "\n".join(["name,kitchen", *rows, "Wok,Chinese", "Olive,Greek", "Fig,Greek"])
    assert set(found(load, table, "no Chinese food")[0]) == {"Olive", "Fig"}
