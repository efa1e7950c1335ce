import numpy as np
import pytest

from advisor import Catalog
from advisor.moves import Constraint
from advisor.personalization import AdaptiveModel
from advisor.personalization.adaptive.intents import ANY, BROWSING, NEW, PARTICULAR
from advisor.retrieval import Search

RED = Constraint("colour", any_of=("red",))
FIT = (0.2 + 0.8 / 2) * (0.36 + 0.64 / 2)  # of any one tile, for a stranger


def shares(*odds):
    return pytest.approx(np.array(odds) / sum(odds))


def test_a_stranger_takes_a_tile_if_it_meets_their_wishes_or_is_the_one_in_mind(profile_of, search):
    forecast = profile_of().forecast(search)
    assert forecast.candidates.chances[:, 0] == pytest.approx([FIT, FIT, 0, 0.25, 0.25])
    assert forecast.intents == shares(0.55, 0.1, 0, 0.08, 0.07)


def test_a_wish_that_an_earlier_choice_meets_speaks_for_going_back(profile_of, search):
    forecast = profile_of(chosen=["0"]).forecast(search.constrained(RED))
    assert forecast.intents == shares(0.55 / 2, 0.1 / 4, 0.2, 0.08 / 4, 0.07 / 4)


def test_a_waiver_halves_the_odds_of_having_one_item_in_mind(profile_of, search):
    forecast = profile_of().forecast(search.relaxed("shape"))
    assert forecast.intents == shares(0.55, 0.1, 0, 0.04, 0.035)


def test_a_refusal_points_to_the_other_value(profile_of, search):
    forecast = profile_of().forecast(search.constrained(RED).without_item("0"))
    # Only a square one is left, so a wish for a shape is for that, at twice the odds.
    fit = 0.36 / (0.36 + 0.64)
    assert forecast.likelihood[[ANY, NEW, PARTICULAR, BROWSING]] == pytest.approx(
        [1 - 0.995 * fit, 1 - 0.995 * fit, 1, 1]
    )
    assert forecast.candidates.chances[ANY] == pytest.approx([1])


def test_refusing_what_meets_every_wish_is_rare(profile_of, search):
    forecast = profile_of().forecast(search.constrained(RED).relaxed("shape").without_item("0"))
    assert forecast.likelihood[ANY] == pytest.approx(0.005)


def test_refusing_an_earlier_choice_is_no_surprise_from_one_who_wants_a_new(profile_of, search):
    refused = search.constrained(RED).relaxed("shape").without_item("0")
    assert profile_of(chosen=["0"]).forecast(refused).intents.argmax() == NEW


def test_whoever_opens_with_several_wishes_has_fewer_left(profile_of, search):
    opened = search.constrained(RED).changed(volunteered=1)
    for memory, held_back in [({}, 2 / 3), ({"volunteered": 8, "held_back": 1}, 3 / 12)]:
        cares = 0.64 * held_back / (0.64 * held_back + 0.36)
        assert profile_of(**memory).forecast(opened).candidates.chances[ANY] == pytest.approx(
            1 - cares / 2
        )


def test_only_the_latest_twenty_refusals_are_weighed():
    records = [{"id": str(n), "name": f"Tile {n}", "colour": "red"} for n in range(30)]
    records.append({"id": "30", "name": "Tile 30", "colour": "blue"})
    catalog = Catalog.from_records(records, attributes=["colour"])
    search = Search(catalog, catalog.rows).constrained(RED)
    for n in range(25):
        search = search.without_item(str(n))
    forecast = AdaptiveModel(catalog).profile({}).forecast(search)
    assert np.log(forecast.likelihood[ANY]) == pytest.approx(20 * np.log(0.005))
