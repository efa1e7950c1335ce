"""One user's adaptive profile: what is expected of them, and how that ranks items."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from advisor.catalog import Floats, Value
from advisor.personalization.adaptive import intents
from advisor.personalization.adaptive import mathematics as maths
from advisor.personalization.adaptive.forecast import Expectation, Forecast
from advisor.personalization.adaptive.items import APPEAL_PULL, ItemModel, Tastes
from advisor.personalization.adaptive.states import States
from advisor.personalization.choices import Choices
from advisor.personalization.model import Memory, Profile
from advisor.retrieval import Search

FAVOURITE_FROM = 0.2  # a value's share of the wishes
NOTABLE = 0.25  # an intent's share, above a stranger's
IMPORTED = 0.5  # the weight of an imported choice's values, beside a wish's
USERS_AS_MERIT = 20  # for a stranger, so many other users weigh as much as the items' merit
TIE_BREAK = 1e-9


class Population(NamedTuple):
    """What is expected of a stranger."""

    wishes: maths.Prior
    habits: Floats  # odds
    intents: Floats
    has_a_say: bool = True  # whether other users' choices count


class AdaptiveProfile(Profile):
    """`docs/personalization.md` describes the model."""

    def __init__(self, states: States, memory: Memory, population: Population) -> None:
        super().__init__(states.catalog, memory.get("conversations", 0))
        self.states = states
        self._memory = memory
        self._population = population
        self._past = states.matrix(memory.get("past", ()))
        # By habit and attribute: how well the habit has foretold the user.
        self.habit_record = maths.habit_record(states, memory.get("habits", {}))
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
        total = sum(self.care.values())
        return {name: care / total for name, care in self.care.items()}

    def liking(self, attribute: str) -> Floats:
        if attribute not in self.care:
            totals = self.catalog.columns[attribute].totals
            return totals / max(int(totals.sum()), 1)
        return self._wishes[self.states.values_of(attribute)] / self.care[attribute]

    def favourites(self, attribute: str) -> list[Value]:
        if attribute not in self.care:
            return []
        wished = self._wished[self.states.values_of(attribute)]
        enough = max(0.9, FAVOURITE_FROM * wished.sum())
        best = (-wished).argsort(kind="stable")[:5].tolist()
        return [
            self.catalog.columns[attribute].values[code] for code in best if wished[code] >= enough
        ]

    def verdicts(self) -> Mapping[str, tuple[int, int]]:
        return {item: (yes, no) for item, (yes, no) in self._memory.get("items", {}).items()}

    @property
    def answers(self) -> Mapping[str, int]:
        """In how many conversations the user has spoken of each attribute."""
        answers: Mapping[str, int] = self._memory.get("answers", {})
        return answers

    @property
    def drifting(self) -> set[str]:
        """The attributes on which the user's taste has more likely changed than not."""
        steadiness = zip(self.states.names, self._habits[maths.STEADY], strict=True)
        return {name for name, chance in steadiness if chance < 0.5}

    @cached_property
    def intents(self) -> Floats:
        """How often the user has each of `INTENTS`."""
        imported = intents.of_imported(self._memory.get("imported", ()))
        own = [*self._memory.get("intents", ()), *imported][: maths.REMEMBERED]
        return intents.own_shares(self._population.intents, own)

    @property
    def usual_intent(self) -> str | None:
        """The intent that the user has far more often than a stranger, if there is one."""
        excess = self.intents - self._population.intents
        return intents.INTENTS[excess.argmax()] if excess.max() > NOTABLE else None

    @cached_property
    def by_habit(self) -> Floats:
        """The chances of the states under each habit."""
        prior = self._population.wishes
        return maths.chances_by_habit(self.states, prior, self._past, self._imported)

    @property
    def ranks_by_merit(self) -> bool:
        """While no tastes are known, better items come first."""
        return self.states.has_merit and not self._wished.any()

    def forecast(self, search: Search) -> Forecast:
        """What the user is after and will accept, at this point of a search."""
        if (forecast := self._forecast) is None or forecast.search is not search:
            forecast = self._forecast = Forecast(self._expectation, search)
        return forecast

    def score(self, search: Search) -> Floats:
        """The chance of acceptance, raised by the user's tastes; for a stranger, merit too."""
        forecast = self.forecast(search)
        matches = forecast.of(search.rows)
        chances: Floats = forecast.intents @ matches.chances
        if not self.ranks_by_merit:
            return chances * matches.priors.pull
        others = self._choices.user_count if self._choices else 0
        weight = TIE_BREAK + min(others / USERS_AS_MERIT, 1)
        merit: Floats = self.states.merit.take(search.rows) * matches.priors.tolerated
        merit += APPEAL_PULL * matches.priors.appeal
        return merit + weight * chances / (float(chances.max(initial=0)) + maths.TINY)

    @property
    def _choices(self) -> Choices | None:
        return self.everyones_choices if self._population.has_a_say else None

    @cached_property
    def _expectation(self) -> Expectation:
        states, memory = self.states, self._memory
        tastes = Tastes(
            maths.lift(states, self._wishes),
            maths.lift(states, self.by_habit[maths.STEADY]),
            maths.tastes(states, self._wished),
        )
        items = ItemModel(states, memory, tastes, self._choices)
        openings = memory.get("volunteered", 0), memory.get("held_back", 0)
        return Expectation(states, self._wishes, self.intents, items, *openings)

    @cached_property
    def _wishes(self) -> Floats:
        """The chances of the states, over all habits."""
        by_habit = self.by_habit * self._habits.take(self.states.owner, axis=1)
        return np.asarray(by_habit.sum(axis=0))

    @cached_property
    def _wished(self) -> Floats:
        return maths.faded(self._past) * self.states.is_value + self._imported

    @cached_property
    def _imported(self) -> Floats:
        """The values of the latest imported choices, as so many wishes."""
        states, item_ids = self.states, self._memory.get("imported", ())[: maths.REMEMBERED]
        rows = [row for row in map(self.catalog.row_of, item_ids) if row is not None]
        counts = states.counts(states.cells.take(rows, axis=1)) if rows else 0
        return np.asarray(IMPORTED * counts * states.is_value)
