"""Real files load with no options, and answer a newcomer's first line."""

import pytest

from advisor import Advisor, Catalog

CASES = {
    "catalogs/entree.csv": (
        "a cheap Italian place in Chicago",
        lambda v: (
            v["city"] == "Chicago" and v["price"] == "below $15" and "Italian" in v["cuisine"]
        ),
    ),
    "catalogs/zomato.csv": (
        "cheap North Indian in Gurgaon with online delivery",
        lambda v: (
            v["City"] == "Gurgaon"
            and "North Indian" in (v["Cuisines"] or ())
            and v["Has Online delivery"] == "Yes"
            and v["Price range"] == 1
        ),
    ),
    "catalogs/michelin-starred.csv": (
        "three stars in Paris with a terrace",
        lambda v: (
            v["Award"] == 3
            and v["Location"] == "Paris, France"
            and "Terrace" in (v["FacilitiesAndServices"] or ())
        ),
    ),
    "catalogs/brooklyn-overpass.json": (
        "pizza with outdoor seating",
        lambda v: (
            "pizza" in (v["cuisine"] or ()) and v["outdoor_seating"] not in (None, "no", ["no"])
        ),
    ),
    "catalogs/salzburg.geojson": (
        "Italian, wheelchair accessible",
        lambda v: "italian" in (v["cuisine"] or ()) and v["wheelchair"] == "yes",
    ),
    "catalogs/boardgames.csv": (
        "a cooperative game for 5 players with play time under 60",
        lambda v: (
            "Cooperative Game" in (v["Mechanics"] or ())
            and v["Play Time"] < 60
            and v["Min Players"] <= 5 <= v["Max Players"]
        ),
    ),
    "catalogs/electric-cars.xlsx": (
        "range over 400 km and at least 5 seats",
        lambda v: v["Range (WLTP) [km]"] > 400 and v["Number of seats"] >= 5,
    ),
    "movielens-small/movies.csv": (
        "a funny sci-fi film, no horror",
        lambda v: {"Comedy", "Sci-Fi"} <= set(v["genres"]) and "Horror" not in v["genres"],
    ),
}


@pytest.mark.parametrize("file", CASES)
def test_a_first_conversation(real_data, file):
    line, is_wanted = CASES[file]
    advisor = Advisor(Catalog.load(real_data / file))
    chat = advisor.start("ann")
    wanted = {item.id for item in chat.matches() if is_wanted(item.values)}
    chat.say(line)
    assert {item.id for item in chat.matches()} == wanted != set()
    for _ in range(4):
        if chat.reply.act != "recommend_item":
            chat.say("I don't care")
    assert chat.say("yes").item.id in wanted


@pytest.mark.parametrize("file", CASES)
def test_taking_the_first_likely_answer_never_leads_to_a_dead_end(real_data, file):
    chat = Advisor(Catalog.load(real_data / file), policy="paper").start("ann")
    while chat.reply.act == "attempt_constrain":
        assert chat.reply.values
        chat.say(str(chat.reply.values[0]))
    assert chat.reply.act == "recommend_item"
