"""The formulas about wishes in docs/personalization.md.

In a conversation, a user has for each attribute either no wish or a wish for one value. Arrays run
over those `WishStates`, unless they are said to be by attribute. `cells` has the states of some
items' values, as `WishStates.cells_of` gives them.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from advisor.catalog import Floats, Rows
from advisor.personalization.adaptive.states import WishStates

CARE_STRENGTH, VALUE_STRENGTH = 2.0, 2.0  # how many conversations the priors are worth
# How many users `catalog_prior` is worth.
CATALOG_CARE_STRENGTH, CATALOG_VALUE_STRENGTH = 3.0, 10.0
FIRST_CARE, CARE_DECAY, LEAST_CARE = 0.8, 0.8, 0.1
REFUSAL_NOISE = 0.005  # the chance of refusing an item that meets every wish
PRIOR_HELD_BACK = 2.0  # wishes, so that a first opening is not taken for the whole story
TINY = 1e-30

HABITS = ("steady", "drifting")
HABIT_ODDS = (4.0, 1.0)
STEADY = HABITS.index("steady")
CONVERSATIONS_KEPT = 40  # conversations
SLOW_FADE, FAST_FADE = 0.99, 0.7  # for each conversation since

_FADING = np.array([[SLOW_FADE], [FAST_FADE]]) ** np.arange(CONVERSATIONS_KEPT)
_NO_RECORD = (1.0,) * len(HABITS)
_MIN_HABIT_ODDS = 1e-3  # so that a habit that has predicted badly can recover


class WishPrior(NamedTuple):
    """What a new user is expected to wish for."""

    care: Floats  # by attribute, the chance of a wish about it
    values: Floats  # by state, the chance of the value, given a wish


def catalog_prior(states: WishStates) -> WishPrior:
    """Return the prior before there are any users.

    Care falls in the order of the default weights, and a value is as wanted as it is common.
    """
    falling = np.argsort([-weight for weight in states.catalog.weights.values()], kind="stable")
    care = (FIRST_CARE * CARE_DECAY ** np.argsort(falling)).clip(LEAST_CARE)
    return WishPrior(care, states.share)


def prior_with_other_users(states: WishStates, prior: WishPrior, others: Floats) -> WishPrior:
    """Return the prior updated with `others`, the other users' summed counts of each state."""
    wished = others * states.is_value
    cared = states.sums(wished)
    care_total = CATALOG_CARE_STRENGTH + states.sums(others)
    care = (CATALOG_CARE_STRENGTH * prior.care + cared) / care_total
    value_total = (CATALOG_VALUE_STRENGTH + cared)[states.attribute_of]
    values = (CATALOG_VALUE_STRENGTH * prior.values + wished) / value_total
    return WishPrior(care, values)


def faded_counts(past: Floats) -> Floats:
    """Sum the counts of past conversations, which come latest first, with a slow fade."""
    return np.asarray(_FADING[STEADY, : len(past)] @ past)


def chances_by_habit(
    states: WishStates, prior: WishPrior, past: Floats, imported: Floats
) -> Floats:
    """Return each state's probability, in a row for each habit. Each fades the past at its rate."""
    counts = _FADING[:, : len(past)] @ past
    wished = counts * states.is_value
    cared = states.sums(wished)
    care = (CARE_STRENGTH * prior.care + cared) / (CARE_STRENGTH + states.sums(counts))
    wished += imported  # which shows values, but not what was cared about
    chances = VALUE_STRENGTH * prior.values + wished
    chances *= (care / (states.sums(chances) + 1e-12)).take(states.attribute_of, axis=1)
    chances[:, states.no_wish] = 1 - care
    return np.asarray(chances)


def load_habit_record(states: WishStates, saved: Mapping[str, Sequence[float]]) -> Floats:
    """Return, by habit and attribute, how well the habit has predicted the user so far."""
    rows = [saved.get(name, _NO_RECORD) for name in states.names]
    return np.array(rows, float).reshape(-1, len(HABITS)).T


def update_habit_record(record: Floats, likelihood: Floats) -> Floats:
    """Apply Bayes' rule to the habits' record. The record fades too, since habits change."""
    odds = record**SLOW_FADE * (likelihood + 1e-9)
    return np.asarray(np.maximum(odds / odds.max(axis=0), _MIN_HABIT_ODDS))


def value_shares(states: WishStates, wished: Floats) -> Floats:
    """Return the smoothed share of the user's wishes about its attribute that each value had."""
    return wished / (states.sums(wished) + VALUE_STRENGTH).take(states.attribute_of)


def odds_among_matches(states: WishStates, chances: Floats, cells: Rows) -> Floats:
    """Scale each value's chance by how much commoner it is among the matches than overall.

    People want what can be had.
    """
    availability = states.counts(cells) / (states.expected * max(cells.shape[1], 1))
    availability[states.no_wish] = 1
    return np.asarray(chances * availability)


def normalize(states: WishStates, odds: Floats) -> Floats:
    """Scale the odds so that each attribute's states sum to 1."""
    return odds / states.sums(odds).take(states.attribute_of, axis=-1)


def withholding_chance(volunteered: float, held_back: float) -> float:
    """Return the chance that a user who opened with several wishes left a given one out."""
    return (held_back + PRIOR_HELD_BACK) / (held_back + PRIOR_HELD_BACK + volunteered)


def update_after_refusal(
    states: WishStates, belief: Floats, met: Floats, noise: float
) -> tuple[Floats, float]:
    """Apply Bayes' rule to a refusal, which means that some wish was probably not met.

    Args:
        states: The catalog's states.
        belief: Each state's probability before the refusal.
        met: 1 for each state that the refused item meets.
        noise: The chance of refusing an item that meets every wish.

    Returns:
        The new belief, and the chance under the old one that the item met every wish.
    """
    fits = states.sums(belief * met)
    fit = float(fits.prod())
    rest_fit = (1 - noise) * fit / (fits + 1e-12)
    return normalize(states, belief * (1 - met * rest_fit.take(states.attribute_of))), fit


def fit_chances(states: WishStates, belief: Floats, cells: Rows) -> Floats:
    """Return, by attribute and item, the chance that the item meets the wish or there is none."""
    indifference: Floats = belief.take(states.no_wish)
    if not states.has_lists:
        return (belief * states.is_value + indifference.take(states.attribute_of)).take(cells)
    return states.sum_by_attribute(belief * states.is_value, cells) + indifference[:, np.newaxis]


def lift(states: WishStates, chances: Floats) -> Floats:
    """Return how much likelier an item with each value is to be wanted than the average item."""
    indifference = chances.take(states.no_wish).take(states.attribute_of)
    lifts: Floats = indifference + chances / (states.share + 1e-12)
    lifts[states.no_wish] = 1
    return lifts


def information_gain(states: WishStates, cells: Rows, odds: Floats) -> Floats:
    """Return the nats that each attribute tells of which item is meant, given the items' odds."""
    by_state = np.bincount(cells.ravel(), np.tile(odds, len(cells)), states.count)
    shares = by_state * states.is_value / (odds.sum() + TINY)
    # An item with several values gives only one of them as its answer.
    answers = np.maximum(states.sums(shares), 1)
    return np.asarray(-states.sums(shares * np.log(shares + TINY)) / answers)
