"""One user's adaptive profile: what is expected of them, and how that ranks items."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from advisor.catalog import Floats, Value
from advisor.personalization.adaptive import formulas, intents
from advisor.personalization.adaptive.forecast import Forecast, UserPrior
from advisor.personalization.adaptive.items import APPEAL_BOOST, ItemModel, ValueTastes
from advisor.personalization.adaptive.states import WishStates
from advisor.personalization.choices import Choices
from advisor.personalization.model import Memory, Profile
from advisor.retrieval import Search

FAVOURITE_SHARE = 0.2  # a value's share of the wishes
USUAL_INTENT_MARGIN = 0.25  # an intent's share, above a new user's
IMPORTED_WEIGHT = 0.5  # the weight of an imported choice's values, beside a wish's
USERS_AS_MERIT = 20  # for a new user, so many other users weigh as much as the items' merit
TIE_BREAK = 1e-9
MOST_FAVOURITES = 5
FAVOURITE_WISHES = 0.9  # the least count of a favourite: one wish, slightly faded


class PopulationPrior(NamedTuple):
    """What is expected of a new user."""

    wishes: formulas.WishPrior
    habits: Floats  # odds
    intents: Floats
    uses_other_users: bool = True


class AdaptiveProfile(Profile):
    """One user's preferences under the adaptive model, as `docs/personalization.md` describes."""

    def __init__(self, states: WishStates, memory: Memory, population: PopulationPrior) -> None:
        super().__init__(states.catalog, memory.get("conversations", 0))
        self.states = states
        self._memory = memory
        self._population = population
        self._past = states.to_matrix(memory.get("past", ()))
        # By habit and attribute: how well the habit has predicted the user.
        self.habit_record = formulas.load_habit_record(states, memory.get("habits", {}))
        odds = self.habit_record * population.habits[:, np.newaxis]
        self._habits: Floats = odds / odds.sum(axis=0)
        self._forecast: Forecast | None = None

    @cached_property
    def care(self) -> dict[str, float]:
        """The chance of a wish about each attribute."""
        chances = 1 - self._wishes.take(self.states.no_wish)
        return dict(zip(self.states.names, chances.tolist(), strict=True))

    @cached_property
    def attribute_weights(self) -> dict[str, float]:
        """Each attribute's `care`, normalised to sum to 1."""
        total = sum(self.care.values())
        return {name: care / total for name, care in self.care.items()}

    def liking(self, attribute: str) -> Floats:
        """Return each value's chance given a wish; if it is never asked, its share of the items."""
        if attribute not in self.care:
            totals = self.catalog.columns[attribute].totals
            return totals / max(int(totals.sum()), 1)
        return self._wishes[self.states.value_states(attribute)] / self.care[attribute]

    def favourites(self, attribute: str) -> list[Value]:
        """Return the few values that have each had a large share of the user's wishes."""
        if attribute not in self.care:
            return []
        wished = self._wished[self.states.value_states(attribute)]
        enough = max(FAVOURITE_WISHES, FAVOURITE_SHARE * wished.sum())
        best = (-wished).argsort(kind="stable")[:MOST_FAVOURITES].tolist()
        return [
            self.catalog.columns[attribute].values[code] for code in best if wished[code] >= enough
        ]

    def verdicts(self) -> Mapping[str, tuple[int, int]]:
        """Return how often each of the latest items was accepted and refused."""
        return {item: (yes, no) for item, (yes, no) in self._memory.get("items", {}).items()}

    @property
    def answers(self) -> Mapping[str, int]:
        """For each attribute, the number of conversations in which the user spoke of it."""
        answers: Mapping[str, int] = self._memory.get("answers", {})
        return answers

    @property
    def drifting(self) -> set[str]:
        """The attributes on which the user's taste has more likely changed than not."""
        steadiness = zip(self.states.names, self._habits[formulas.STEADY], strict=True)
        return {name for name, chance in steadiness if chance < 0.5}

    @cached_property
    def intents(self) -> Floats:
        """How often the user has each of `INTENTS`."""
        imported = intents.imported_likelihoods(self._memory.get("imported", ()))
        own = [*self._memory.get("intents", ()), *imported][: formulas.CONVERSATIONS_KEPT]
        return intents.user_shares(self._population.intents, own)

    @property
    def usual_intent(self) -> str | None:
        """The intent that the user has far more often than a new user, if there is one."""
        excess = self.intents - self._population.intents
        return intents.INTENTS[excess.argmax()] if excess.max() > USUAL_INTENT_MARGIN else None

    @cached_property
    def by_habit(self) -> Floats:
        """The chances of the states under each habit."""
        prior = self._population.wishes
        return formulas.chances_by_habit(self.states, prior, self._past, self._imported)

    @property
    def ranks_by_merit(self) -> bool:
        """Whether better items come first, as they do while no tastes are known."""
        return self.states.has_merit and not self._wished.any()

    def forecast(self, search: Search) -> Forecast:
        """Return what the user is after and will accept, at this point of a search."""
        if (forecast := self._forecast) is None or forecast.search is not search:
            forecast = self._forecast = Forecast(self._user_prior, search)
        return forecast

    def score(self, search: Search) -> Floats:
        """Score by the chance of acceptance, raised by tastes; for a new user, by merit too."""
        forecast = self.forecast(search)
        matches = forecast.candidates_at(search.rows)
        chances: Floats = forecast.intents @ matches.chances
        if not self.ranks_by_merit:
            return chances * matches.priors.boost
        others = self._choices.user_count if self._choices else 0
        weight = TIE_BREAK + min(others / USERS_AS_MERIT, 1)
        merit: Floats = self.states.merit.take(search.rows) * matches.priors.tolerated
        merit += APPEAL_BOOST * matches.priors.appeal
        return merit + weight * chances / (float(chances.max(initial=0)) + formulas.TINY)

    @property
    def _choices(self) -> Choices | None:
        return self.everyones_choices if self._population.uses_other_users else None

    @cached_property
    def _user_prior(self) -> UserPrior:
        states, memory = self.states, self._memory
        tastes = ValueTastes(
            formulas.lift(states, self._wishes),
            formulas.lift(states, self.by_habit[formulas.STEADY]),
            formulas.value_shares(states, self._wished),
        )
        items = ItemModel(states, memory, tastes, self._choices)
        openings = memory.get("volunteered", 0), memory.get("held_back", 0)
        return UserPrior(states, self._wishes, self.intents, items, *openings)

    @cached_property
    def _wishes(self) -> Floats:
        """The chances of the states, over all habits."""
        by_habit = self.by_habit * self._habits.take(self.states.attribute_of, axis=1)
        return np.asarray(by_habit.sum(axis=0))

    @cached_property
    def _wished(self) -> Floats:
        return formulas.faded_counts(self._past) * self.states.is_value + self._imported

    @cached_property
    def _imported(self) -> Floats:
        """The values of the latest imported choices, as so many wishes."""
        states = self.states
        item_ids = self._memory.get("imported", ())[: formulas.CONVERSATIONS_KEPT]
        rows = [row for row in map(self.catalog.row_of, item_ids) if row is not None]
        counts = states.counts(states.cells.take(rows, axis=1)) if rows else 0
        return np.asarray(IMPORTED_WEIGHT * counts * states.is_value)
