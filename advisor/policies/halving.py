"""The halving policy: ask yes or no about the value that splits the probability most evenly."""

from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from advisor.catalog import Column, Floats, Kind, Rows
from advisor.catalog.arrays import Mask
from advisor.errors import AdvisorError
from advisor.moves import Constraint, ListItems, RecommendItem, SuggestConstraints, SystemMove
from advisor.moves.system import LONGEST_LIST
from advisor.personalization import Profile
from advisor.policies.policy import Policy
from advisor.policies.reasons import Reason
from advisor.policies.relaxing import relax_usefully
from advisor.retrieval import Search
from advisor.retrieval.answers import wish_for
from advisor.retrieval.filtering import filter_by_constraints

FINALISTS = 4  # values of each column whose share is worked out exactly
# An item with n values prompts each with chance 1/n, but is wanted about √n times as often.
DILUTION = 0.5


@dataclass(frozen=True)
class HalvingPolicy(Policy):
    """A policy that asks yes-or-no questions about values, until a list is quicker.

    Args:
        top: The number of items in a list, from 1 to 10.
        no_removes: Whether the answer "no" rules out the items that have the value.

    Raises:
        AdvisorError: If a setting is out of its range.
    """

    top: int = LONGEST_LIST
    no_removes: bool = True

    def __post_init__(self) -> None:
        if type(self.top) is not int or not 1 <= self.top <= LONGEST_LIST:
            raise AdvisorError(
                f"top must be a whole number from 1 to {LONGEST_LIST}, not {self.top!r}."
            )
        if not isinstance(self.no_removes, bool):
            raise AdvisorError(f"no_removes must be true or false, not {self.no_removes!r}.")

    def decide(self, search: Search, profile: Profile) -> SystemMove:
        """Ask or list, whichever leaves fewer turns to go."""
        if search.is_over_constrained:
            return relax_usefully(search, profile)
        candidates = self._candidates(search)
        chances = _target_chances(candidates, profile)
        question = _best_question(candidates, chances) if len(chances) > self.top else None
        if question and self._is_worth_asking(chances, _meets_mask(candidates, question)):
            return SuggestConstraints((question,), reason=Reason.SPLITS_BEST)
        best = _likeliest_ids(candidates, profile, chances, self.top)
        reason = Reason.NO_GOOD_QUESTION
        if len(best) == 1:
            return RecommendItem(best[0], reason=reason)
        return ListItems(best, reason=reason)

    def shortlist(self, search: Search, profile: Profile, count: int) -> ListItems:
        """List the likeliest items, heeding each "no" as `decide` does."""
        candidates = self._candidates(search)
        chances = _target_chances(candidates, profile)
        return ListItems(_likeliest_ids(candidates, profile, chances, count))

    def _is_worth_asking(self, chances: Floats, yes: Mask) -> bool:
        """Return whether fewer turns are expected after a question than after a list."""
        no = chances[~yes]
        after_no = no if self.no_removes else chances * no.sum()
        after_asking = turns_left(chances[yes], self.top) + turns_left(after_no, self.top)
        return after_asking < turns_left(np.sort(chances)[: -self.top], self.top)

    def _candidates(self, search: Search) -> Search:
        """Keep the matches that go against the fewest refusals, so that "no" never leaves none."""
        if not self.no_removes or not search.refused:
            return search
        clashes = np.sum([_meets_mask(search, *wishes) for wishes in search.refused], axis=0)
        return search.changed(rows=search.rows[clashes == clashes.min()])


def turns_left(chances: Floats, top: int) -> float:
    """Estimate the turns to find the wanted item among these, times their total chance.

    Either list after list is shown, or even questions find the right list. They take about the
    lists' entropy, and half a turn more, since the last list both asks and ends the search.

    >>> turns_left(np.full(4, 1 / 4), top=2), turns_left(np.full(16, 1 / 16), top=2)
    (1.5, 3.5)
    """
    if not len(chances):
        return 0.0
    lists = np.add.reduceat(np.sort(chances)[::-1], np.arange(0, len(chances), top))
    total = lists.sum()
    by_listing = lists @ np.arange(1, len(lists) + 1)
    by_asking = total / 2 - lists @ np.log2(lists / total)
    return float(max(total, min(by_listing, by_asking)))


def _target_chances(search: Search, profile: Profile) -> Floats:
    """Return the probability that each match is the one that is wanted."""
    odds = np.ones(search.match_count)
    if profile.everyones_choices:
        odds += profile.everyones_choices.popularity[search.rows]
    prompted = {value for wish in _asked_wishes(search) for value in wish.wanted}
    for name, wish in search.constraints.items():
        column = search.catalog.columns[name]
        if column.holds_several and not prompted.issuperset(wish.wanted):
            odds /= (column.cells_of(search.rows) != column.size).sum(axis=0).clip(1) ** DILUTION
    if search.favoured or search.ranker is not None:
        # These give an order and no probability, so Zipf's law stands in.
        odds[search.rows.searchsorted(search.ranked(profile))] /= np.arange(1, len(odds) + 1)
    chances: Floats = odds / odds.sum()
    return chances


def _asked_wishes(search: Search) -> list[Constraint]:
    """Return the wishes that were suggested, apart from an opening one that was passed over.

    People open with what they came to say, whatever they are asked.
    """
    return [wish for wishes in (*search.suggestions[1:], *search.refused) for wish in wishes]


def _best_question(search: Search, chances: Floats) -> Constraint | None:
    """Return the wish whose chance is nearest to a half, if any splits the matches."""
    asked = {_as_any_of(wish) for wish in _asked_wishes(search)}
    shares = {}
    for name in search.catalog.weights:
        column = search.catalog.columns[name]
        if name in search.waived or (name in search.settled and not column.holds_several):
            continue
        codes = _codes_by_evenness(column, search.rows, chances)
        wishes = (wish_for(column, code) for code in codes)
        for wish in islice((wish for wish in wishes if wish not in asked), FINALISTS):
            if (yes := _meets_mask(search, wish)).any() and not yes.all():
                shares[wish] = chances[yes].sum()
    best = min(shares, key=lambda wish: abs(shares[wish] - 0.5), default=None)
    if best and best.attribute in search.constraints:
        return _as_additional(best, search.catalog.columns[best.attribute])
    return best


def _codes_by_evenness(column: Column, rows: Rows, chances: Floats) -> list[int]:
    """Return the codes of the rows' values, the most even split first.

    Very long cells count only in part.
    """
    cells = column.cells_of(rows)
    filled = cells != column.size
    shares = np.bincount(cells[filled], np.broadcast_to(chances, cells.shape)[filled])
    if column.attribute.kind is Kind.YES_NO:
        shares[:1] = 0  # "without parking?" splits as "with parking?" does, and is harder to answer
    codes = np.flatnonzero(shares)
    ordered: list[int] = codes[np.abs(shares[codes] - 0.5).argsort(kind="stable")].tolist()
    return ordered


def _as_additional(wish: Constraint, column: Column) -> Constraint:
    """Return the wish in a form that adds to the user's others about its column."""
    if column.holds_several:
        return replace(wish, any_of=(), all_of=wish.any_of, also=True)
    return replace(wish, also=True)


def _as_any_of(wish: Constraint) -> Constraint:
    return replace(wish, any_of=wish.wanted, all_of=(), also=False)


def _meets_mask(search: Search, *wishes: Constraint) -> Mask:
    met = np.zeros(search.match_count, np.bool_)
    met[search.rows.searchsorted(filter_by_constraints(search.catalog, wishes, search.rows))] = True
    return met


def _likeliest_ids(
    search: Search, profile: Profile, chances: Floats, count: int
) -> tuple[str, ...]:
    """Return the likeliest items, unless the user asked for an order. The profile breaks ties."""
    rows = search.ranked(profile)
    if search.ordering is None:
        rows = rows[np.argsort(-chances[search.rows.searchsorted(rows)], kind="stable")]
    return tuple(map(search.catalog.id_at, rows[:count].tolist()))
