import math

import pytest

from advisor.personalization.adaptive import outcomes
from advisor.personalization.adaptive.intents import AGAIN, ANY, PARTICULAR


def test_an_answer_settles_a_wish_or_halves_the_items_in_mind(profile_of, search):
    forecast = profile_of(chosen=["0", "1"]).forecast(search)
    gains = outcomes.estimate_acceptance(forecast, ["shape", "colour"]).gains
    assert gains[ANY] == pytest.approx([-math.log(0.68), -math.log(0.6)])
    assert gains[PARTICULAR] == pytest.approx([0.64 * math.log(2), 0])
    assert gains[AGAIN] == pytest.approx([0.64 * math.log(2), 0], abs=1e-4)


def test_an_alternative_is_what_a_user_who_refuses_the_offer_would_take(profile_of, search):
    assert outcomes.likeliest_offer(profile_of().forecast(search), 2).rows == [0, 3]


def test_several_items_cover_no_wish_twice(profile_of, search):
    offer = outcomes.evaluate_offer(profile_of().forecast(search), [0, 1, 2])
    only_blue_square = 0.4 * 0.32
    assert offer.chances[:, ANY] == pytest.approx([0.6 * 0.68, 0.6, 1 - only_blue_square])
    assert offer.chances[:, PARTICULAR] == pytest.approx([0.25, 0.5, 0.75])
