"""What a user is after and will accept, given what they have said so far."""

from typing import NamedTuple

import numpy as np

from advisor.catalog import Floats, Rows
from advisor.personalization.adaptive import formulas
from advisor.personalization.adaptive.formulas import REFUSAL_NOISE, TINY
from advisor.personalization.adaptive.intents import ANY, BROWSING, NEW, PARTICULAR
from advisor.personalization.adaptive.items import ItemModel, ItemPriors
from advisor.personalization.adaptive.states import WishStates
from advisor.retrieval import Search
from advisor.retrieval.filtering import filter_by_constraints

WAIVER_LIKELIHOOD = 0.5  # with one item in mind, "I don't care" is this much less likely
MOST_REFUSALS = 20  # of the latest, which keeps a turn quick


class UserPrior(NamedTuple):
    """What is expected of a user before they have said anything in a conversation."""

    states: WishStates
    wishes: Floats  # the chance of each state
    intents: Floats
    items: ItemModel
    volunteered: int  # wishes, in the first replies of earlier conversations
    held_back: int  # wishes that those replies left for later


class Candidates(NamedTuple):
    """Some matches, with their chances of acceptance. Each array's last axis runs over them."""

    rows: Rows
    cells: Rows
    priors: ItemPriors
    fits: Floats  # by attribute, the chance that it meets the wish or there is none
    chances: Floats  # by intent, the chance of acceptance


class Forecast:
    """The posterior over a user's intents and unstated wishes, at one point of a search.

    Attributes:
        intents: The probability of each intent.
        belief: The probability of each state, for the wishes that have not been stated.
        likelihood: For each intent, the likelihood of the waivers and refusals so far.
        candidates: The matches, or a sample if there are very many.
        scale: The number of matches that each candidate stands for.
        commonness: The probability of the stated wishes, for a user who would take any match.
    """

    def __init__(self, user_prior: UserPrior, search: Search) -> None:
        self.user_prior, self.search = user_prior, search
        states, items = user_prior.states, user_prior.items
        rows = items.candidates_among(search.rows)
        self.scale = len(search.rows) / max(len(rows), 1)
        cells, priors = states.cells_of(rows), items.priors(rows)

        self.belief = self._initial_belief(cells)
        self.likelihood = np.ones(len(user_prior.intents))
        self.likelihood[[PARTICULAR, BROWSING]] = WAIVER_LIKELIHOOD ** len(search.waived)
        refused = self._learn_from_refusals() if search.rejected else 0.0

        self._again_total = float(priors.again.sum()) + TINY
        self._new_total = float(priors.wanted @ priors.is_new) * self.scale + TINY
        self.candidates = self._candidates(rows, cells, priors)

        # Wishes describe an item, so they are as likely as the items that meet them are wanted.
        total = items.total_wanted
        self.commonness = (float(priors.wanted.sum()) * self.scale + refused + TINY) / total
        particular = self._new_total / total
        new = particular + refused / total if self._new_total > TINY else particular
        wish_likelihood = [self.commonness, new, self._again_total, particular, new]  # by intent
        odds = user_prior.intents * self.likelihood * wish_likelihood
        self.intents: Floats = odds / odds.sum()

    def candidates_at(self, rows: Rows) -> Candidates:
        """Return the chances of some matches, whose rows are in ascending order."""
        if rows is self.candidates.rows:
            return self.candidates
        states, items = self.user_prior.states, self.user_prior.items
        return self._candidates(rows, states.cells_of(rows), items.priors(rows))

    def _initial_belief(self, cells: Rows) -> Floats:
        user_prior, states, search = self.user_prior, self.user_prior.states, self.search
        odds = formulas.odds_among_matches(states, user_prior.wishes, cells)
        if search.volunteered:
            volunteered = user_prior.volunteered + search.volunteered
            withheld = formulas.withholding_chance(volunteered, user_prior.held_back)
            odds[states.is_value > 0] *= withheld
        for name in search.settled & states.position.keys():
            odds[states.value_states(name)] = 0
        return formulas.normalize(states, odds)

    def _learn_from_refusals(self) -> float:
        """Update `belief` and `likelihood`.

        Return the sum of `wanted` over the refused items that meet the stated wishes.
        """
        states, items = self.user_prior.states, self.user_prior.items
        intents = self.user_prior.intents
        rejected = self.search.rejected_rows
        self.likelihood[BROWSING] *= (1 - items.priors(rejected).appeal).prod()
        rows = filter_by_constraints(states.catalog, self.search.constraints.values(), rejected)[
            -MOST_REFUSALS:
        ]
        priors = items.priors(rows)
        wants_new = intents[NEW] / (intents[NEW] + intents[ANY])
        for row, is_new in zip(rows.tolist(), priors.is_new.tolist(), strict=True):
            met = states.met_by_item(row)
            noise = min(REFUSAL_NOISE + (0 if is_new else wants_new), 1)
            self.belief, fit = formulas.update_after_refusal(states, self.belief, met, noise)
            for intent in (ANY, NEW) if is_new else (ANY,):
                self.likelihood[intent] *= 1 - (1 - REFUSAL_NOISE) * fit
        return float(priors.wanted.sum())

    def _candidates(self, rows: Rows, cells: Rows, priors: ItemPriors) -> Candidates:
        fits = formulas.fit_chances(self.user_prior.states, self.belief, cells)
        will_do = fits.prod(axis=0) * priors.tolerated
        again = priors.again / self._again_total
        in_mind = priors.wanted * priors.is_new / self._new_total
        browsing = priors.appeal + (1 - priors.appeal) * in_mind
        chances = np.array([will_do, will_do * priors.is_new, again, in_mind, browsing])
        return Candidates(rows, cells, priors, fits, chances)
