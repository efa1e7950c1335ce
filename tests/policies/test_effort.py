import math

import numpy as np
import pytest

from advisor.personalization.adaptive.outcomes import AcceptanceEstimate
from advisor.policies.adaptive import AdaptivePolicy
from advisor.policies.effort import EffortEstimator


def efforts(chance, *factors, refusal_cost=0.5):
    """For one intent, and questions that each raise the chance by a factor."""
    estimate = AcceptanceEstimate(np.zeros(1), np.array([chance]), np.log([factors]).reshape(1, -1))
    return EffortEstimator(np.ones(1), estimate, refusal_cost)


def test_each_alternative_costs_a_fifth_of_a_reply():
    assert efforts(1).offer_efforts(np.ones((3, 1))) == pytest.approx([1, 1.2, 1.4])


def test_a_question_that_makes_the_offer_sure_leaves_two_replies():
    assert efforts(0.1, 1, 10).best_question() == (1, pytest.approx(2))
    assert efforts(0.1).best_question()[1] == math.inf


def test_a_question_that_tells_next_to_nothing_is_never_asked():
    assert efforts(0.001, 1, 1.04).best_question()[1] == math.inf


def test_of_two_questions_that_are_both_needed_the_more_telling_is_first():
    assert efforts(1 / 600, 20, 30).best_question() == (1, pytest.approx(3))


def test_a_refusal_costs_extra_but_comes_with_a_wish_four_times_in_ten():
    # After it, a question and an offer are left, or else only the offer.
    assert efforts(0.01, 100).offer_efforts(np.zeros((1, 1))) == pytest.approx(
        [1 + 0.5 + 0.6 * 2 + 0.4 * 1]
    )


def test_each_refusal_makes_the_next_offer_likelier():
    # One refusal makes this offer sure. Two items are then best: they both miss 11% of the time.
    chance = math.exp(-0.4)
    two_items = 1.2 + (1 - chance) ** 2 * (0.5 + 1)
    assert efforts(chance).offer_efforts(np.zeros((1, 1))) == pytest.approx([1 + 0.5 + two_items])


def test_no_offer_beats_the_bound():
    sure_by_three = np.array([[0.4], [0.8], [1]])
    assert (
        efforts(0.4, 2).offer_lower_bound(3) == efforts(0.4, 2).offer_efforts(sure_by_three).min()
    )


def test_the_cost_of_a_refusal_is_the_odds_against_doubt():
    costs = [AdaptivePolicy(doubt).refusal_cost for doubt in (0.2, 1, 5)]
    assert [AdaptivePolicy().refusal_cost, *costs] == pytest.approx([33 / 67, 4, 0, 0])
