import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.personalization.adaptive import intents
from advisor.personalization.adaptive.intents import AGAIN, NEW

FIRST = np.array([0.55, 0.1, 0.2, 0.08, 0.07])
SURELY_NEW = [0, 1, 0, 0, 0]


def test_a_catalogs_first_user_has_the_first_shares(profile_of):
    assert profile_of().intents == pytest.approx(FIRST)


def test_the_others_shares_are_worth_two_conversations(profile_of):
    assert profile_of(intents=[SURELY_NEW]).intents[NEW] == pytest.approx((2 * 0.1 + 1) / 3)


def test_the_first_shares_are_worth_two_users(profile_of):
    voice = intents.user_tally(FIRST, [SURELY_NEW] * 7)
    assert profile_of(everyone=voice).intents[NEW] == pytest.approx((2 * 0.1 + 1) / 3)


def test_a_clear_conversation_helps_to_read_an_unclear_one(profile_of):
    unclear = [1, 1, 0, 0, 0]
    # At the fixed point, the unclear one's share x is (1.2 + x) / (1.1 + 1.2 + 1).
    expected = (0.2 + 1 + 1.2 / 2.3) / 4
    assert profile_of(intents=[SURELY_NEW, unclear]).intents[NEW] == pytest.approx(
        expected, abs=0.005
    )


def test_an_intent_is_usual_once_it_is_far_commoner_than_in_a_stranger(profile_of):
    assert profile_of(intents=[[0.3, 1, 0.3, 0.3, 0.3]]).usual_intent is None
    assert profile_of(intents=[SURELY_NEW]).usual_intent == "new"


def test_no_conversation_rules_an_intent_out():
    assert intents.stored_likelihood(np.array([0.2, 0.1, 0, 0, 0])) == [1, 0.5, 0.01, 0.01, 0.01]


def test_imported_choices_show_whether_a_user_comes_back(profile_of):
    repeat, first_time = [0.1, 0.01, 1, 0.01, 0.01], [1, 1, 0.01, 1, 1]
    assert intents.imported_likelihoods(["a", "b", "a"]) == [repeat, first_time]
    assert profile_of(imported=["0"] * 4).usual_intent == "again"
    assert profile_of(imported=list("0123")).intents[AGAIN] < 0.1


@given(st.lists(st.lists(st.floats(0.01, 1), min_size=5, max_size=5), max_size=6))
def test_the_shares_are_chances(likelihoods):
    shares = intents.user_shares(FIRST, likelihoods)
    assert shares.sum() == pytest.approx(1)
    assert (shares > 0).all()
