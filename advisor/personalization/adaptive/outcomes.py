"""What a question or an offer would bring, under each intent."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from advisor.catalog import Floats
from advisor.personalization.adaptive import formulas
from advisor.personalization.adaptive.forecast import Candidates, Forecast
from advisor.personalization.adaptive.formulas import TINY
from advisor.personalization.adaptive.intents import ANY, BROWSING, NEW, PARTICULAR


class AcceptanceEstimate(NamedTuple):
    """How likely the best offer is to be accepted, and how much each question would help.

    Under each intent, the offer is accepted with probability `floor + (1 - floor) * chance`.
    """

    floor: Floats  # what no question improves
    chance: Floats
    gains: Floats  # by intent and question: what the answer adds to the log of `chance`


class Offer(NamedTuple):
    """The rows of the items to show, in order, and the chances that one is accepted."""

    rows: list[int]
    chances: Floats  # for the first one, two and so on, and by intent: that one is accepted


def estimate_acceptance(forecast: Forecast, questions: Sequence[str]) -> AcceptanceEstimate:
    """Estimate the best offer's chance, and the gain from asking about each attribute.

    An answer settles a wish that the best offer might miss, or narrows down an item in mind.
    """
    states = forecast.user_prior.states
    _, cells, priors, fits, chances = forecast.candidates
    best = chances.argmax(axis=1).tolist()
    settling = -np.log(fits.take([best[ANY], best[NEW]], axis=1).T + TINY)
    care = 1 - forecast.user_prior.wishes.take(states.no_wish)
    again = new = care * formulas.information_gain(states, cells, chances[PARTICULAR])
    if len(earlier := priors.again.nonzero()[0]):
        earlier_cells = cells.take(earlier, axis=1)
        again = care * formulas.information_gain(states, earlier_cells, priors.again[earlier])
    gains = np.array([*settling, again, new, new]).take(states.positions(questions), axis=1)
    floor, chance = np.zeros(len(chances)), chances.max(axis=1)
    floor[BROWSING], chance[BROWSING] = priors.appeal[best[BROWSING]], chance[PARTICULAR]
    return AcceptanceEstimate(floor, chance, gains)


def likeliest_offer(forecast: Forecast, count: int) -> Offer:
    """Choose up to `count` items greedily: each is the best if those before it are refused."""
    builder = _OfferBuilder(forecast, forecast.candidates)
    for _ in range(min(count, len(forecast.candidates.rows))):
        scores = (forecast.intents @ builder.chances_left()) * forecast.candidates.priors.boost
        scores[builder.places] = -1
        builder.add(int(scores.argmax()))
    return builder.offer()


def evaluate_offer(forecast: Forecast, rows: Sequence[int]) -> Offer:
    """Return the offer of these matches, in this order, with its chances."""
    ascending = sorted(rows)
    builder = _OfferBuilder(forecast, forecast.candidates_at(np.array(ascending)))
    for row in rows:
        builder.add(ascending.index(row))
    return builder.offer()


class _OfferBuilder:
    """An offer while it is put together. `places` index its items among the candidates."""

    def __init__(self, forecast: Forecast, candidates: Candidates) -> None:
        self.places: list[int] = []
        self._states, self._candidates = forecast.user_prior.states, candidates
        self._added: list[Floats] = []
        self._left, self._left_after = candidates.chances, 0  # after so many items
        self._fit = self._fit_left = candidates.fits.prod(axis=0) + TINY
        self._terms = [(1, forecast.belief)]  # of inclusion and exclusion over the items so far

    def chances_left(self) -> Floats:
        """Return, by intent and candidate, the chance that it is accepted and no item so far is."""
        if self._left_after < len(self.places):
            self._left, self._left_after = self._chances_after(self.places[-1]), len(self.places)
        return self._left

    def add(self, place: int) -> None:
        self._added.append(self.chances_left()[:, place])
        self.places.append(place)

    def offer(self) -> Offer:
        rows = self._candidates.rows.take(self.places).tolist()
        return Offer(rows, np.minimum(np.add.accumulate(self._added), 1))

    def _chances_after(self, place: int) -> Floats:
        rows, cells, priors, _, chances = self._candidates
        met = self._states.met_by_item(rows.item(place))
        terms = [(-sign, belief * met) for sign, belief in self._terms]
        self._terms += terms
        for sign, belief in terms:
            all_fit = formulas.fit_chances(self._states, belief, cells).prod(axis=0)
            self._fit_left = self._fit_left + sign * all_fit
        left, share_left = self._left.copy(), self._fit_left / self._fit
        for intent in (ANY, NEW) if priors.is_new[place] else (ANY,):
            left[intent] = chances[intent] * share_left
        left[BROWSING] *= 1 - priors.appeal[place]
        return left
