import math
from itertools import product

import numpy as np
import pytest

from advisor import Catalog
from advisor.personalization import AdaptiveModel
from advisor.personalization.adaptive import formulas
from advisor.personalization.adaptive.states import WishStates

RED, BLUE, NO_COLOUR = {"colour\0red": 1}, {"colour\0blue": 1}, {"colour\0": 1}


def chance_of_red(profile):
    return profile.liking("colour")[profile.catalog.columns["colour"].code("red")]


def test_a_strangers_care_falls_by_a_fifth_with_each_column_down_to_a_tenth():
    names = [f"trait_{letter}" for letter in "abcdefghijkl"]
    records = [{"name": word, **dict.fromkeys(names, word)} for word in ("oak", "elm")]
    profile = AdaptiveModel(Catalog.from_records(records, attributes=names)).profile({})
    care = list(profile.care.values())
    assert care[:3] + care[-2:] == pytest.approx([0.8, 0.64, 0.512, 0.1, 0.1])


def test_the_prior_care_is_worth_two_conversations(profile_of):
    assert profile_of(past=[RED]).care["colour"] == pytest.approx((2 * 0.8 + 1) / 3)
    assert profile_of(past=[NO_COLOUR]).care["colour"] == pytest.approx(2 * 0.8 / 3)


def test_the_habits_are_mixed_at_odds_of_four_to_one(profile_of):
    steady = (1 + 0.99) / (3 + 0.99)
    drifting = (1 + 0.7) / (3 + 0.7)
    cares = np.array([(1.6 + 1 + fade) / (2 + 1 + fade) for fade in (0.99, 0.7)]) * [4, 1]
    expected = cares @ [steady, drifting] / cares.sum()
    assert chance_of_red(profile_of(past=[BLUE, RED])) == pytest.approx(expected)


def test_the_catalogs_guess_is_worth_three_users_for_care_and_ten_for_values(profile_of):
    newcomer = profile_of(everyone=RED)
    assert newcomer.care["colour"] == pytest.approx((3 * 0.8 + 1) / 4)
    assert chance_of_red(newcomer) == pytest.approx((10 * 0.5 + 1) / 11)


def test_an_imported_choice_is_half_a_wish_and_says_nothing_about_care(profile_of):
    regular = profile_of(imported=["0", "1", "gone"])
    assert (chance_of_red(regular), regular.care["colour"]) == pytest.approx((2 / 3, 0.8))


def test_a_favourite_has_had_a_fifth_of_the_wishes(profile_of):
    assert profile_of(past=[BLUE] + [RED] * 3).favourites("colour") == ["red", "blue"]
    assert profile_of(past=[BLUE] + [RED] * 5).favourites("colour") == ["red"]


def test_a_fair_coin_between_two_values_tells_one_bit(profile_of):
    states = profile_of().states
    only_round = np.array([3.0, 0, 3, 0])
    assert formulas.information_gain(states, states.cells, only_round) == pytest.approx(
        [math.log(2), 0]
    )


@pytest.fixture
def states(load):
    """hue: blue, red, no wish; shape: flat, round, no wish."""
    return WishStates(load("name,hue,shape\nA,red,round\nB,red,flat\nC,blue,flat\nD,red,flat\n"))


def test_a_refusal_is_bayes_rule(states):
    belief, met = np.array([0.2, 0.5, 0.3, 0.1, 0.3, 0.6]), states.met_by_item(0)
    exact = np.zeros(6)
    for goal in product(range(3), range(3, 6)):
        exact[[*goal]] += belief[[*goal]].prod() * (0.1 if met[[*goal]].all() else 1)
    after, fit = formulas.update_after_refusal(states, belief, met, 0.1)
    assert after == pytest.approx(exact / exact[:3].sum())
    assert fit == pytest.approx(0.8 * 0.9)


def test_an_item_fits_if_it_has_the_wish_or_there_is_none(states):
    fits = formulas.fit_chances(states, np.array([0.2, 0.5, 0.3, 0.1, 0.3, 0.6]), states.cells)
    assert fits.prod(axis=0) == pytest.approx([0.8 * 0.9, 0.8 * 0.7, 0.5 * 0.7, 0.8 * 0.7])
