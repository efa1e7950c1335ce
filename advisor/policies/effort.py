"""The effort that a user is expected to spend until they accept an item, counted in replies."""

import math
from functools import lru_cache

import numpy as np

from advisor.catalog import Floats
from advisor.moves.system import MOST_ALTERNATIVES
from advisor.personalization.adaptive.formulas import TINY
from advisor.personalization.adaptive.outcomes import AcceptanceEstimate

ITEM_COST = 0.2  # of reading each item beyond the first
MOST_SHOWN = 1 + MOST_ALTERNATIVES
CRITIQUE_CHANCE = 0.4  # the chance that a refusal comes with a wish, which is as good as an answer
REFUSAL_GAIN = 0.4  # what a refusal adds to the log of the next offer's chance, on average
LEAST_GAIN = 0.05  # a question that tells next to nothing would only put off a refusal
TIE_BREAK = 0.01  # of the questions that are to be asked anyway, the most telling comes first
_VALUE_ITERATIONS = 60
_LOG_CHANCES = np.linspace(-12, 0, 241)
_COUNTS = np.arange(1, MOST_SHOWN + 1)[:, np.newaxis]
_OFFER_COSTS = 1 + ITEM_COST * np.arange(MOST_SHOWN)


class EffortEstimator:
    """The expected effort of each question and offer, looking one move ahead.

    After that move, the user's intent is taken to be known.
    """

    def __init__(self, intents: Floats, estimate: AcceptanceEstimate, refusal_cost: float) -> None:
        self._intents, self._estimate = intents, estimate
        remaining = _remaining_efforts(estimate, refusal_cost)
        now, self._after_answer = remaining[:, -1], remaining[:, :-1]
        after_refusal = refusal_cost + now - CRITIQUE_CHANCE * (now - remaining.min(axis=1))
        self._after_refusal = intents * after_refusal

    def best_question(self) -> tuple[int, float]:
        """Return the best question's index and effort, which is infinite if none is of use."""
        gains = self._intents @ self._estimate.gains
        if not (gains > LEAST_GAIN).any():
            return -1, math.inf
        efforts = np.where(gains > LEAST_GAIN, 1 + self._intents @ self._after_answer, math.inf)
        place = int((efforts - TIE_BREAK * gains).argmin())
        return place, efforts.item(place)

    def offer_lower_bound(self, most: int) -> float:
        """Return an effort that no offer of up to `most` items can beat."""
        floor, chance, _ = self._estimate
        at_best = np.minimum(_COUNTS[:most] * (floor + chance), 1)
        return float(self.offer_efforts(at_best).min())

    def offer_efforts(self, chances: Floats) -> Floats:
        """Return the effort of showing one item, two and so on, given `Offer.chances`."""
        refusals = (1 - chances) @ self._after_refusal
        return np.asarray(_OFFER_COSTS[: len(chances)] + refusals)


def _remaining_efforts(estimate: AcceptanceEstimate, refusal_cost: float) -> Floats:
    """Return, by intent, the effort left after each answer, and in the last column after none.

    It is that of the best plan: to ask so many of the most telling questions, and then to offer.
    """
    floor, chance, gains = estimate
    intents, questions = gains.shape
    is_answered = np.eye(questions + 1, questions)  # by column of the result, and question
    steps = np.empty((intents, questions + 1, questions + 1))
    steps[..., 0] = np.log(chance + TINY)[:, np.newaxis] + gains @ is_answered.T
    steps[..., :0:-1] = np.sort(gains[:, np.newaxis] * (1 - is_answered))
    floor = floor[:, np.newaxis, np.newaxis]
    chances = floor + (1 - floor) * np.exp(np.minimum(steps.cumsum(axis=-1), 0))
    offering = np.interp(np.log(chances), _LOG_CHANCES, _offering_efforts(refusal_cost))
    return np.asarray((np.arange(questions + 1) + offering).min(axis=-1))


@lru_cache
def _offering_efforts(refusal_cost: float) -> Floats:
    """Return the effort of only offering, for each of `_LOG_CHANCES`, by value iteration."""
    missed = (1 - np.exp(_LOG_CHANCES)) ** _COUNTS
    efforts = np.ones(len(_LOG_CHANCES))
    for _ in range(_VALUE_ITERATIONS):
        later = np.interp(_LOG_CHANCES + REFUSAL_GAIN, _LOG_CHANCES, efforts)
        efforts = (_OFFER_COSTS[:, np.newaxis] + missed * (refusal_cost + later)).min(axis=0)
    return efforts
