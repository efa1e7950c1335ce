"""Folding conversations into an adaptive memory."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

import numpy as np

from advisor.catalog import Catalog
from advisor.moves import Transcript
from advisor.personalization.adaptive import evidence, formulas, intents
from advisor.personalization.adaptive.mechanisms import check_mechanisms
from advisor.personalization.adaptive.profile import AdaptiveProfile, PopulationPrior
from advisor.personalization.adaptive.states import WishStates
from advisor.personalization.adaptive.summary import ConversationSummary, summarize_conversation
from advisor.personalization.history import drop_situational
from advisor.personalization.model import EMPTY_TALLY, Memory, Tally
from advisor.retrieval import Search
from advisor.retrieval.filtering import filter_by_constraints


class AdaptiveModel:
    """The default `UserModel`, which learns a user's wishes, intents and favoured items.

    Args:
        catalog: The catalog that the conversations are about.
        without: The names of `MECHANISMS` to switch off, to measure what each contributes.

    Raises:
        AdvisorError: If a mechanism is unknown.
    """

    def __init__(self, catalog: Catalog, without: Collection[str] = ()) -> None:
        self._catalog = catalog
        self._without = check_mechanisms(without)
        self._cached_population: tuple[Tally, PopulationPrior] | None = None

    @property
    def key(self) -> str:
        """The name of the cached memories, which includes the mechanisms that are off."""
        return "-".join(["adaptive-3", *sorted(self._without)])

    @cached_property
    def _states(self) -> WishStates:
        return WishStates(self._catalog)

    @cached_property
    def _default_population(self) -> PopulationPrior:
        """The prior for a catalog's first user."""
        off = self._without
        habits = np.where([habit in off for habit in formulas.HABITS], 0, formulas.HABIT_ODDS)
        shares = np.where([intent in off for intent in intents.INTENTS], 0, intents.FIRST_SHARES)
        prior = formulas.catalog_prior(self._states)
        return PopulationPrior(prior, habits, shares / shares.sum(), "others" not in self._without)

    def profile(self, memory: Memory, everyone: Tally = EMPTY_TALLY) -> AdaptiveProfile:
        """Return a user's profile, with a prior that is learned from `everyone`."""
        if "learning" in self._without:
            memory = {**memory, "imported": ()}
        return AdaptiveProfile(self._states, memory, self._population(everyone))

    def learn(self, memory: Memory, transcript: Transcript) -> Memory:
        """Add a conversation's evidence to a memory.

        It reads no other user's data, so forgetting another user leaves no trace here.
        """
        count = memory.get("conversations", 0) + 1
        learned = {**memory, "conversations": count}
        if "learning" in self._without or not self._catalog.attributes:
            return learned
        summary = summarize_conversation(transcript)
        search = self._final_search(transcript, summary)
        learned |= evidence.update_items(memory, summary, search)
        if summary.accepted:  # an abandoned search shows no taste
            learned |= self._learn_from_choice(memory, summary, search)
        # The tally is renewed after 1, 2, 4, 8… conversations, so that the sum seldom changes.
        if count.bit_count() == 1:
            learned["tally"] = self._tally(learned)
        return learned

    def _population(self, everyone: Tally) -> PopulationPrior:
        default = self._default_population
        if not everyone or not default.uses_other_users:
            return default
        # The store hands out the same tally until it changes.
        cached_tally, population = self._cached_population or (None, default)
        if cached_tally is not everyone:
            others = self._states.to_matrix([everyone])[0]
            population = default._replace(
                wishes=formulas.prior_with_other_users(self._states, default.wishes, others),
                intents=intents.population_shares(default.intents, everyone),
            )
            self._cached_population = everyone, population
        return population

    def _final_search(self, transcript: Transcript, summary: ConversationSummary) -> Search:
        catalog, attempt = self._catalog, summary.attempt
        ending = drop_situational(catalog, transcript.turns[-1].constraints)
        wishes = {w.attribute: w for w in ending if not w.always and w.attribute in catalog.columns}
        return Search(
            catalog,
            filter_by_constraints(catalog, wishes.values(), catalog.rows),
            constraints=wishes,
            waived=frozenset(attempt.waived | attempt.conceded),
            rejected=tuple(summary.rejected),
            volunteered=summary.volunteered,
        )

    def _learn_from_choice(
        self, memory: Memory, summary: ConversationSummary, search: Search
    ) -> dict[str, Any]:
        states, profile, attempt = self._states, self.profile(memory), summary.attempt
        if (row := self._catalog.row_of(summary.accepted or "")) is None:
            return evidence.update_wishes(memory, attempt, profile, None, None)
        forecast = profile.forecast(search)
        belief = None if "unspoken" in self._without else forecast.belief
        return {
            **evidence.update_wishes(memory, attempt, profile, states.met_by_item(row), belief),
            **evidence.update_exclusions(memory, attempt, states, row),
            **evidence.update_openings(memory, summary),
            **evidence.update_intents(memory, forecast, row),
        }

    def _tally(self, memory: Memory) -> Tally:
        states = self._states
        counts = states.to_matrix(memory.get("past", ())).sum(axis=0)
        wishes = states.to_evidence(counts / (states.sums(counts) + 1).take(states.attribute_of))
        prior = self._default_population.intents
        return wishes | intents.user_tally(prior, memory.get("intents", ()))
