"""The adaptive model's formulas, against arithmetic by hand and against enumeration."""

from itertools import product

import numpy as np
import pytest

from advisor.personalization.adaptive import mathematics as maths
from advisor.personalization.adaptive.states import States


@pytest.fixture
def states(load):
    """hue: blue, red, no wish; shape: flat, round, no wish."""
    return States(load("name,hue,shape\nA,red,round\nB,red,flat\nC,blue,flat\nD,red,flat\n"))


def test_a_beta_count_of_caring_times_a_dirichlet_count_of_values(states):
    past = np.array([[1.0, 0, 0, 0, 0, 1]])  # wanted blue, and waived the shape
    steady = maths.chances_by_habit(states, maths.catalog_prior(states), past, ())[0]
    hue, shape = (2 * 0.8 + 1) / 3, (2 * 0.64) / 3
    assert steady == pytest.approx(
        [hue * 1.5 / 3, hue * 1.5 / 3, 1 - hue, shape * 0.75, shape * 0.25, 1 - shape]
    )


def test_a_refusal_is_bayes_rule(states):
    belief, met = np.array([0.2, 0.5, 0.3, 0.1, 0.3, 0.6]), states.met_by_item(0)
    exact = np.zeros(6)
    for goal in product(range(3), range(3, 6)):
        exact[[*goal]] += belief[[*goal]].prod() * (maths.WHIM if met[[*goal]].all() else 1)
    assert maths.after_refusal(states, belief, met) == pytest.approx(exact / exact[:3].sum())


def test_an_item_fits_if_it_has_the_wish_or_there_is_none(states):
    fits = maths.fits(states, np.array([0.2, 0.5, 0.3, 0.1, 0.3, 0.6]), states.cells)
    assert fits.prod(axis=0) == pytest.approx([0.8 * 0.9, 0.8 * 0.7, 0.5 * 0.7, 0.8 * 0.7])
