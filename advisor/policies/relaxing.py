"""The smallest concession that frees some items."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from advisor.catalog import Column, Kind, NumberColumn, Rows
from advisor.catalog.columns import plain_number
from advisor.moves import Constraint, QuitStartMod, SuggestRelax, SystemMove
from advisor.personalization import Profile
from advisor.retrieval import Search
from advisor.retrieval.filtering import codes_meeting, meeting

MOST_AT_ONCE = 3
SMALL_STEP = 0.5  # widening a wish hurts about half as much as dropping it


def relax_usefully(search: Search, profile: Profile) -> SystemMove:
    """One wish if that is enough, else two, and so on; of those, what the user minds least."""

    def loss(move: SuggestRelax) -> tuple[float, int]:
        weight = sum(map(profile.weight, [move.attribute, *move.along_with]))
        return weight * (SMALL_STEP if move.widened else 1), -move.frees

    least_first = sorted(search.relaxable, key=profile.weight)
    for count in dict.fromkeys([*range(1, MOST_AT_ONCE + 1), len(least_first)]):
        if options := list(_options(search, least_first, count)):
            return min(options, key=loss)
    return QuitStartMod()


def _with_one_less(search: Search, wish: Constraint, rows: Rows) -> Constraint | None:
    """Of several values that are all needed, the rest without one, if that frees some rows."""
    if len(wish.all_of) + bool(wish.any_of) < 2:
        return None
    lesser = (
        replace(wish, all_of=tuple(v for v in wish.all_of if v != spared))
        for spared in reversed(wish.all_of)
    )
    return next((option for option in lesser if len(meeting(search.catalog, [option], rows))), None)


def _options(search: Search, relaxable: list[str], count: int) -> Iterator[SuggestRelax]:
    reason = "of what would free some, it seems to matter least to you"
    # A refusal fixes the first attribute named, so the one that matters most goes first.
    for *others, name in combinations(relaxable, count):
        kept = [
            wish for wish in search.constraints.values() if wish.attribute not in (name, *others)
        ]
        if not len(rows := search.matching(kept)):
            continue
        column, wish = search.catalog.columns[name], search.constraints[name]
        widened = (
            None if others else _widened(column, wish, rows) or _with_one_less(search, wish, rows)
        )
        frees = len(meeting(search.catalog, [widened], rows) if widened else rows)
        yield SuggestRelax(name, widened, tuple(others), frees, reason=reason)


def _widened(column: Column, wish: Constraint, rows: Rows) -> Constraint | None:
    """The wish stretched to the nearest of the rows, unless that leaves nothing of it."""
    if column.attribute.kind not in (Kind.ORDERED, Kind.NUMBER) or wish.all_of:
        return None
    if isinstance(column, NumberColumn):
        if wish.none_of:
            return None
        numbers = [float(number) for number in wish.any_of]
        low = min(numbers, default=-np.inf) if wish.min is None else wish.min
        high = max(numbers, default=np.inf) if wish.max is None else wish.max
    else:
        ranks = [column.attribute.ranks[code] for code in codes_meeting(column, wish)]
        low, high = min(ranks, default=0), max(ranks, default=0)
    heights = column.heights(rows)
    gaps = np.maximum(low - heights, heights - high)
    if np.isnan(gaps).all():
        return None
    nearest = heights[np.nanargmin(gaps)]
    low, high = min(low, nearest), max(high, nearest)
    if isinstance(column, NumberColumn):
        ends = [None if np.isinf(end) else plain_number(end) for end in (low, high)]
        covers_all = low <= column.distinct[0] and column.distinct[-1] <= high
        return None if covers_all else replace(wish, any_of=(), min=ends[0], max=ends[1])
    values = tuple(
        v
        for v, rank in zip(column.values, column.attribute.ranks, strict=True)
        if low <= rank <= high
    )
    return None if len(values) == column.size else Constraint(wish.attribute, any_of=values)
