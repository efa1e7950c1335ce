import numpy as np
import pytest

from advisor import Catalog
from advisor.personalization import AdaptiveModel
from advisor.personalization.adaptive.intents import AGAIN
from advisor.personalization.choices import Choices
from advisor.retrieval import Search


def priors(profile, search):
    return profile.forecast(search).candidates.priors


def rated(*ratings):
    records = [
        {"id": str(n), "name": f"Tile {n}", "colour": ("red", "blue")[n % 2], "rating": rating}
        for n, rating in enumerate(ratings)
    ]
    catalog = Catalog.from_records(records, attributes=["colour"])
    return catalog, Search(catalog, catalog.rows)


def test_later_choices_are_likelier_to_be_wanted_again(profile_of, search):
    weights = np.array([0.97, 1 + 0.97**2, 0, 0])
    profile = profile_of(chosen=["1", "0"], imported=["1"])
    assert priors(profile, search).again == pytest.approx(weights / weights.sum())


def test_each_refusal_without_cause_costs_an_item_a_fifth(profile_of, search):
    profile = profile_of(passed_over={"0": 1, "3": 2})
    assert priors(profile, search).tolerated == pytest.approx([0.8, 1, 1, 0.64])


def test_a_value_that_was_ruled_out_is_held_against_its_items(profile_of, search):
    profile = profile_of(excluded={"shape\0square": 1})
    assert priors(profile, search).tolerated == pytest.approx([1, 0.3, 1, 0.3])


def test_a_rating_breaks_ties_once_tastes_are_known():
    catalog, search = rated(1.5, 2.5, 3.5, 4.5)
    profile = AdaptiveModel(catalog).profile({"past": [{"colour\0red": 1}]})
    taste = 1 / (1 + 2)
    assert priors(profile, search).boost == pytest.approx(
        [1.0025 + taste, 1.005, 1.0075 + taste, 1.01]
    )


def test_for_a_stranger_the_likelier_of_equally_rated_items_is_first():
    catalog, search = rated(4.5, 4.5, 2.5, 3.5)
    profile = AdaptiveModel(catalog).profile({}, {"colour\0blue": 5})
    assert search.ranked(profile).tolist() == [1, 0, 3, 2]


def test_for_a_stranger_twenty_other_users_weigh_as_much_as_the_ratings():
    catalog, search = rated(1.5, 2.5, 3.5, 4.5)
    profile = AdaptiveModel(catalog).profile({})
    profile.everyones_choices = Choices(catalog).with_choices((f"user{n}", "0") for n in range(10))
    assert profile.score(search)[0] == pytest.approx(0.25 + 10 / 20 + 2 * 10 / (10 + 3))


def test_a_sample_of_a_large_catalog_keeps_the_earlier_choices():
    catalog, search = rated(*[3.5] * 10_000)
    forecast = AdaptiveModel(catalog).profile({"chosen": ["7"]}).forecast(search)
    rows, _, _, _, chances = forecast.candidates
    assert (len(rows), rows[chances[AGAIN].argmax()]) == (5_001, 7)
