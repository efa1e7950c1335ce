"""Folding conversations into an adaptive memory."""

from collections.abc import Collection
from functools import cached_property
from typing import Any

import numpy as np

from advisor.catalog import Catalog, Floats
from advisor.moves import Transcript
from advisor.personalization.adaptive import mathematics as maths
from advisor.personalization.adaptive.account import Account, Attempt, account_of
from advisor.personalization.adaptive.profile import AdaptiveProfile
from advisor.personalization.adaptive.states import States
from advisor.personalization.history import lasting
from advisor.personalization.model import NOBODY, Memory, Tally
from advisor.retrieval import Search
from advisor.retrieval.answers import sample
from advisor.retrieval.filtering import meeting

RECENT = 3  # choices
MOST_ITEMS = 200
UNSPOKEN = 0.7  # the weight of a wish that is only inferred from the accepted item
RELAXATION = 0.5  # the weight of giving up a wish, or of insisting on it


class AdaptiveModel:
    """`without` switches mechanisms off, to measure what each earns."""

    def __init__(self, catalog: Catalog, without: Collection[str] = ()) -> None:
        self._catalog = catalog
        self._without = frozenset(without)
        self._habit_prior = np.array(maths.HABIT_ODDS) * [
            habit not in without for habit in maths.HABITS
        ]
        self._others: tuple[Tally, maths.Prior, Floats] | None = None

    @property
    def key(self) -> str:
        return "-".join(["adaptive-2", *sorted(self._without)])

    @cached_property
    def _states(self) -> States:
        return States(self._catalog)

    @cached_property
    def _catalog_prior(self) -> maths.Prior:
        return maths.catalog_prior(self._states)

    def profile(self, memory: Memory, everyone: Tally = NOBODY) -> AdaptiveProfile:
        prior, crowd = self._catalog_prior, None
        if everyone and "others" not in self._without:
            # The store hands out the same tally until it changes.
            if (cached := self._others) is None or cached[0] is not everyone:
                others = self._states.matrix([everyone])[0]
                prior = maths.with_others(self._states, prior, others)
                cached = self._others = everyone, prior, maths.crowd_tastes(self._states, others)
            _, prior, crowd = cached
        return AdaptiveProfile(self._states, memory, prior, self._habit_prior, crowd)

    def learn(self, memory: Memory, transcript: Transcript) -> Memory:
        """It reads no other user's data, so forgetting them leaves no trace here."""
        count = memory.get("conversations", 0) + 1
        learned = {**memory, "conversations": count}
        if "learning" in self._without or not self._catalog.attributes:
            return learned
        account = account_of(transcript)
        search = self._final_search(transcript, account)
        learned |= self._items(memory, account, search)
        if account.accepted:  # an abandoned search shows no taste
            learned |= self._wishes(memory, account, search)
            learned["streaks"] = _streaks(memory, search)
        # A user adds at most one voice to the newcomers' prior, and renews it ever more rarely.
        if count.bit_count() == 1:
            states = self._states
            counts = states.matrix(learned.get("past", ())).sum(axis=0)
            learned["tally"] = states.evidence(
                counts / (states.sums(counts) + 1).take(states.owner)
            )
        return learned

    def _final_search(self, transcript: Transcript, account: Account) -> Search:
        catalog, attempt = self._catalog, account.attempt
        ending = lasting(catalog, transcript.turns[-1].constraints)
        wishes = {w.attribute: w for w in ending if not w.always and w.attribute in catalog.columns}
        return Search(
            catalog,
            meeting(catalog, wishes.values(), sample(catalog.rows)),
            constraints=wishes,
            waived=frozenset(attempt.waived | attempt.conceded),
            rejected=tuple(account.rejected),
            refused=tuple(account.refused),
        )

    def _wishes(self, memory: Memory, account: Account, search: Search) -> dict[str, Any]:
        states, profile = self._states, self.profile(memory)
        row = self._catalog.row_of(account.accepted) if account.accepted else None
        chosen = None if row is None else states.met_by_item(row)
        evidence = told = self._told(account.attempt, chosen)
        is_untold = states.sums(told) == 0
        if chosen is not None and "unspoken" not in self._without:
            belief = profile.belief(search, states.cells_of(search.rows))
            inferred = maths.normalised(states, belief * chosen)
            evidence = evidence + inferred * (UNSPOKEN * is_untold).take(states.owner)
        if not (latest := states.evidence(evidence)):
            return {}
        likelihood = states.sums(profile.by_habit(search) * told) + is_untold
        record = maths.after_answers(profile.habit_record, likelihood)
        untold = zip(states.names, is_untold.tolist(), strict=True)
        return {
            "past": [latest, *memory.get("past", ())[: maths.REMEMBERED - 1]],
            "answers": {
                name: profile.answers.get(name, 0) + (not silent) for name, silent in untold
            },
            "habits": dict(zip(states.names, record.T.round(4).tolist(), strict=True)),
        }

    def _told(self, attempt: Attempt, chosen: Floats | None) -> Floats:
        """A wish that allows several values counts for the chosen item's, or else for all alike."""
        states = self._states
        told = np.zeros(states.count)
        for name in attempt.waived & states.position.keys():
            told[states.values_of(name).stop] = 1
        for name, wish in attempt.wishes.items():
            # "Not Thai" asks for none of the other values.
            allowed = [] if wish.is_exclusion else states.allowed(wish)
            if len(allowed) > 1 and chosen is not None:
                allowed = [state for state in allowed if chosen[state]] or allowed
            for state in allowed:
                told[state] = (1 + RELAXATION * (name in attempt.insisted)) / len(allowed)
            if allowed and name in attempt.conceded:
                told[states.values_of(name).stop] = RELAXATION
        return told

    def _items(self, memory: Memory, account: Account, search: Search) -> dict[str, Any]:
        items, passed_over = dict(memory.get("items", {})), dict(memory.get("passed_over", {}))
        recent, (returned, moved_on) = memory.get("recent", []), memory.get("returns", (0, 0))
        recent = [item for item in recent if item not in account.disliked]
        for item in (*account.rejected, *account.disliked):
            yes, no = items.pop(item, (0, 0))
            items[item] = [yes, no + 1]
        if account.rejected:
            for row in meeting(
                self._catalog, search.constraints.values(), search.rejected_rows
            ).tolist():
                item = self._catalog.id_at(row)
                passed_over[item] = passed_over.pop(item, 0) + 1
                moved_on += item in recent and "varying" not in self._without
        if account.accepted:
            item = account.accepted
            yes, no = items.pop(item, (0, 0))
            items[item] = [yes + 1, no]
            passed_over.pop(item, None)
            returned += item in recent
            recent = [item, *recent[: RECENT - 1]]
        return {
            "items": dict(list(items.items())[-MOST_ITEMS:]),
            "passed_over": dict(list(passed_over.items())[-MOST_ITEMS:]),
            "recent": recent,
            "returns": [returned, moved_on],
        }


def _streaks(memory: Memory, search: Search) -> list[list[Any]]:
    """Each of the final wishes, with how many conversations in a row have ended with it."""
    before = memory.get("streaks", ())
    wishes = (wish.to_dict() for wish in search.constraints.values() if not wish.is_exclusion)
    return [[wish, 1 + sum(run for old, run in before if old == wish)] for wish in wishes]
