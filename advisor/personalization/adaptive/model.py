"""Folding conversations into an adaptive memory."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

import numpy as np

from advisor.catalog import Catalog
from advisor.moves import Transcript
from advisor.personalization.adaptive import evidence, intents
from advisor.personalization.adaptive import mathematics as maths
from advisor.personalization.adaptive.account import Account, account_of
from advisor.personalization.adaptive.mechanisms import check_mechanisms
from advisor.personalization.adaptive.profile import AdaptiveProfile, Population
from advisor.personalization.adaptive.states import States
from advisor.personalization.history import lasting
from advisor.personalization.model import NOBODY, Memory, Tally
from advisor.retrieval import Search
from advisor.retrieval.filtering import meeting


class AdaptiveModel:
    """`without` switches mechanisms off, to measure what each earns."""

    def __init__(self, catalog: Catalog, without: Collection[str] = ()) -> None:
        self._catalog = catalog
        self._without = check_mechanisms(without)
        self._others: tuple[Tally, Population] | None = None

    @property
    def key(self) -> str:
        return "-".join(["adaptive-3", *sorted(self._without)])

    @cached_property
    def _states(self) -> States:
        return States(self._catalog)

    @cached_property
    def _nobody(self) -> Population:
        """What is expected of a catalog's first user."""
        habits = np.array(maths.HABIT_ODDS) * [h not in self._without for h in maths.HABITS]
        shares = intents.FIRST_SHARES * [i not in self._without for i in intents.INTENTS]
        prior = maths.catalog_prior(self._states)
        return Population(prior, habits, shares / shares.sum(), "others" not in self._without)

    def profile(self, memory: Memory, everyone: Tally = NOBODY) -> AdaptiveProfile:
        population = self._nobody
        if "learning" in self._without:
            memory = {**memory, "imported": ()}
        if everyone and population.has_a_say:
            # The store hands out the same tally until it changes.
            if (cached := self._others) is None or cached[0] is not everyone:
                others = self._states.matrix([everyone])[0]
                population = population._replace(
                    wishes=maths.with_others(self._states, population.wishes, others),
                    intents=intents.shares_among(population.intents, everyone),
                )
                cached = self._others = everyone, population
            population = cached[1]
        return AdaptiveProfile(self._states, memory, population)

    def learn(self, memory: Memory, transcript: Transcript) -> Memory:
        """It reads no other user's data, so forgetting them leaves no trace here."""
        count = memory.get("conversations", 0) + 1
        learned = {**memory, "conversations": count}
        if "learning" in self._without or not self._catalog.attributes:
            return learned
        account = account_of(transcript)
        search = self._final_search(transcript, account)
        learned |= evidence.on_items(memory, account, search)
        if account.accepted:  # an abandoned search shows no taste
            learned |= self._from_choice(memory, account, search)
        # A user adds at most one voice to the newcomers' prior, and renews it ever more rarely.
        if count.bit_count() == 1:
            learned["tally"] = self._tally(learned)
        return learned

    def _final_search(self, transcript: Transcript, account: Account) -> Search:
        catalog, attempt = self._catalog, account.attempt
        ending = lasting(catalog, transcript.turns[-1].constraints)
        wishes = {w.attribute: w for w in ending if not w.always and w.attribute in catalog.columns}
        return Search(
            catalog,
            meeting(catalog, wishes.values(), catalog.rows),
            constraints=wishes,
            waived=frozenset(attempt.waived | attempt.conceded),
            rejected=tuple(account.rejected),
            volunteered=account.volunteered,
        )

    def _from_choice(self, memory: Memory, account: Account, search: Search) -> dict[str, Any]:
        states, profile, attempt = self._states, self.profile(memory), account.attempt
        if (row := self._catalog.row_of(account.accepted or "")) is None:
            return evidence.on_wishes(memory, attempt, profile, None, None)
        forecast = profile.forecast(search)
        untold = None if "unspoken" in self._without else forecast.belief
        return {
            **evidence.on_wishes(memory, attempt, profile, states.met_by_item(row), untold),
            **evidence.on_exclusions(memory, attempt, states, row),
            **evidence.on_opening(memory, account),
            **evidence.on_intent(memory, forecast, row),
        }

    def _tally(self, memory: Memory) -> Tally:
        states = self._states
        counts = states.matrix(memory.get("past", ())).sum(axis=0)
        wishes = states.evidence(counts / (states.sums(counts) + 1).take(states.owner))
        return wishes | intents.tally_of(self._nobody.intents, memory.get("intents", ()))
