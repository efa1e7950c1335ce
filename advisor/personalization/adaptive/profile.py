"""One user's adaptive profile, and what it expects of a search."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from advisor.catalog import Floats, Rows, Value
from advisor.moves import Constraint, move_from_dict
from advisor.personalization.adaptive import mathematics as maths
from advisor.personalization.adaptive.states import States
from advisor.personalization.model import Memory, Profile
from advisor.retrieval import Search
from advisor.retrieval.answers import sample
from advisor.retrieval.filtering import meeting
from advisor.retrieval.similarity import scale_items

MERIT_PULL = 0.01  # once tastes are known, a rating only breaks ties
TIE_BREAK = 1e-9
PASSED_OVER = 0.8  # for each time that an item was refused although it met the wishes
FAMILIAR = 1.05
FAVOURITE_FROM = 0.2  # a value's share of the wishes
MOST_REFUSALS = 20


class AdaptiveProfile(Profile):
    def __init__(
        self,
        states: States,
        memory: Memory,
        prior: maths.Prior,
        habit_prior: Floats,
        crowd: Floats | None,
    ) -> None:
        super().__init__(states.catalog, memory.get("conversations", 0))
        self.states = states
        self._memory = memory
        self._prior = prior
        self._crowd = crowd
        self._past = states.matrix(memory.get("past", ()))
        # By habit and attribute: how well the habit has foretold the user.
        self.habit_record = maths.habit_record(states, memory.get("habits", {}))
        odds = self.habit_record * habit_prior[:, np.newaxis]
        self._habits: Floats = odds / odds.sum(axis=0)
        self._expected: dict[tuple[int, ...], tuple[Floats, Floats]] = {}

    @cached_property
    def care(self) -> dict[str, float]:
        """The chance of a wish about each attribute."""
        chances = 1 - self._expect(())[1].take(self.states.no_wish)
        return dict(zip(self.states.names, chances.tolist(), strict=True))

    @cached_property
    def attribute_weights(self) -> dict[str, float]:
        total = sum(self.care.values())
        return {name: care / total for name, care in self.care.items()}

    def liking(self, attribute: str) -> Floats:
        if attribute not in self.care:
            totals = self.catalog.columns[attribute].totals
            return totals / max(int(totals.sum()), 1)
        return self._expect(())[1][self.states.values_of(attribute)] / self.care[attribute]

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
    def traits(self) -> dict[str, str]:
        """The attributes on which one habit is more likely than not, each with that habit."""
        likeliest = zip(
            self.states.names, self._habits.argmax(axis=0), self._habits.max(axis=0), strict=True
        )
        return {name: maths.HABITS[habit] for name, habit, chance in likeliest if chance > 0.5}

    def streak(self, length: int) -> tuple[Constraint, ...]:
        """The wishes that ended each of the last so many successful conversations."""
        return tuple(
            move_from_dict(wish) for wish, run in self._memory.get("streaks", ()) if run >= length
        )

    @property
    def return_odds(self) -> float:
        """How much likelier than another item the user is to accept a recent choice again."""
        accepted, refused = self._memory.get("returns", (0, 0))
        return float(FAMILIAR * ((1 + accepted) / (1 + accepted + refused)) ** 2)

    def fits(self, search: Search) -> dict[str, float]:
        """For each attribute, the chance that it spoils nothing about the likeliest match."""
        cells = self.states.cells_of(sample(search.rows))
        fits = maths.fits(self.states, self.belief(search, cells), cells)
        chances = fits.prod(axis=0)
        return dict(zip(self.states.names, fits[:, chances.argmax()].tolist(), strict=True))

    def score(self, search: Search) -> Floats:
        """The chance of acceptance, raised by the user's tastes and moved by the item's record.

        While no tastes are known, better items come first, and those that other users ask for.
        """
        states = self.states
        cells = states.cells_of(search.rows)
        belief = self.belief(search, states.cells_of(sample(search.rows)))
        chances = maths.fits(states, belief, cells).prod(axis=0)
        merit = states.merit.take(search.rows)
        if not len(self._past) and states.has_merit:
            scores = merit + TIE_BREAK * chances
            if self._crowd is not None:
                scores += self._crowd.take(cells).sum(axis=0)
            return scale_items(scores, self.catalog, search.rows, self._item_factors())
        pull = 1 + MERIT_PULL * merit
        if len(self._past):
            pull += maths.tastes(states, self._wished).take(cells).sum(axis=0)
        return scale_items(chances * pull, self.catalog, search.rows, self._item_factors())

    def belief(self, search: Search, cells: Rows) -> Floats:
        """The chance of each wish that the user has not yet told, given these matches."""
        states = self.states
        odds = maths.among_matches(states, self._expect(self._asked_for(search))[1], cells)
        for name in search.settled & states.position.keys():
            odds[states.values_of(name)] = 0
        belief = maths.normalised(states, odds)
        for met in self._refusals(search):
            belief = maths.after_refusal(states, belief, met)
        return belief

    def by_habit(self, search: Search) -> Floats:
        return self._expect(self._asked_for(search))[0]

    def _asked_for(self, search: Search) -> tuple[int, ...]:
        """The values of today's wishes that past conversations had too."""
        wishes = (wish for wish in search.constraints.values() if not wish.is_exclusion)
        return tuple(
            [s for wish in wishes for s in self.states.allowed(wish) if self._wished.item(s)]
        )

    def _expect(self, asked_for: tuple[int, ...]) -> tuple[Floats, Floats]:
        """The chances of the states under each habit, and over all habits."""
        if asked_for not in self._expected:
            by_habit = maths.chances_by_habit(self.states, self._prior, self._past, asked_for)
            mixed = (by_habit * self._habits.take(self.states.owner, axis=1)).sum(axis=0)
            self._expected[asked_for] = by_habit, mixed
        return self._expected[asked_for]

    def _refusals(self, search: Search) -> list[Floats]:
        """The states that each refused offer satisfied, unless a stated wish explains it."""
        offers: list[Floats] = []
        if search.rejected:
            unexplained = meeting(self.catalog, search.constraints.values(), search.rejected_rows)
            offers += map(self.states.met_by_item, unexplained[-MOST_REFUSALS:].tolist())
        for suggested in search.refused:
            if search.settled.isdisjoint(wish.attribute for wish in suggested):
                offers.append(self.states.met_by_wishes(suggested))
        return offers

    @cached_property
    def _wished(self) -> Floats:
        return maths.faded(self._past) * self.states.is_value

    def _item_factors(self) -> dict[str, float]:
        passed_over = self._memory.get("passed_over", {})
        factors = {item: PASSED_OVER ** min(count, 5) for item, count in passed_over.items()}
        return factors | dict.fromkeys(self._memory.get("recent", ()), self.return_odds)
