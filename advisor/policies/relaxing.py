"""Choosing the smallest relaxation that gives an over-constrained search some matches."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations

from advisor.catalog import Column, Rows, Selection
from advisor.moves import Constraint, QuitStartMod, SuggestRelax, SystemMove
from advisor.personalization import Profile
from advisor.policies.ranges import group_range_ends
from advisor.policies.reasons import Reason
from advisor.retrieval import Search
from advisor.retrieval.descriptions import filter_by_descriptions
from advisor.retrieval.filtering import allowed_codes, filter_by_constraints

MOST_AT_ONCE = 3
SMALL_STEP = 0.5  # widening a wish hurts about half as much as dropping it


def relax_usefully(search: Search, profile: Profile) -> SystemMove:
    """Propose relaxing the fewest wishes that free some items, and of those the least valued.

    Return `QuitStartMod` if no relaxation frees any.
    """

    def loss(move: SuggestRelax) -> tuple[float, int]:
        weight = sum(map(profile.weight, [move.attribute, *move.along_with]))
        return weight * (SMALL_STEP if move.widened else 1), -move.frees

    groups = group_range_ends(search.catalog, search.constraints.values())
    # The two ends of a range are one wish, which is kept or dropped whole.
    wishes = [tuple(wish.attribute for wish in group) for group in groups]
    least_first = sorted(
        (names for names in wishes if search.fixed.isdisjoint(names)),
        key=lambda names: sum(map(profile.weight, names)),
    )
    for count in dict.fromkeys([*range(1, MOST_AT_ONCE + 1), len(least_first)]):
        if count and (options := list(_relaxations(search, least_first, count))):
            return min(options, key=loss)
    return QuitStartMod()


def relax_words(search: Search) -> SuggestRelax | None:
    """Propose dropping a description, or return None if a constraint should go instead.

    A description goes if that frees some items, it fits no item, or no constraint can be relaxed.
    """
    for key, description in search.descriptions.items():
        if key in search.fixed or description.always:
            continue
        frees = search.relaxed(key).match_count
        fits_none = not len(
            filter_by_descriptions(search.catalog, [description], search.catalog.rows)
        )
        if frees or fits_none or not search.relaxable:
            return SuggestRelax(key, frees=frees, reason=Reason.WORDS_VARY)
    return None


def _drop_one_value(search: Search, wish: Constraint, rows: Rows) -> Constraint | None:
    """Return a wish for several values without one of them, if that frees some rows."""
    required = len(wish.all_of) + (1 if wish.any_of else 0)
    if required < 2:
        return None
    lesser = (
        replace(wish, all_of=tuple(v for v in wish.all_of if v != spared))
        for spared in reversed(wish.all_of)
    )
    return next(
        (option for option in lesser if len(filter_by_constraints(search.catalog, [option], rows))),
        None,
    )


def _relaxations(
    search: Search, relaxable: list[tuple[str, ...]], count: int
) -> Iterator[SuggestRelax]:
    # A refusal fixes the first attribute named, so the one that matters most goes first.
    for chosen in combinations(relaxable, count):
        *others, name = chain.from_iterable(chosen)
        kept = [
            wish for wish in search.constraints.values() if wish.attribute not in (name, *others)
        ]
        if not len(rows := search.matching(kept)):
            continue
        column, wish = search.catalog.columns[name], search.constraints[name]
        widened = None
        if not others:
            widened = _widen(column, wish, rows) or _drop_one_value(search, wish, rows)
        if widened and search.catalog.varies(name):
            # The nearest item may be near only in a variant that fails another wish.
            freed = search.matching([*kept, widened])
            widened, rows = (widened, freed) if len(freed) else (None, rows)
        frees = len(filter_by_constraints(search.catalog, [widened], rows) if widened else rows)
        yield SuggestRelax(name, widened, tuple(others), frees, reason=Reason.SMALLEST_LOSS)


def _widen(column: Column, wish: Constraint, rows: Rows) -> Constraint | None:
    """Return the wish stretched to the nearest of the rows, unless that leaves nothing of it."""
    if wish.all_of or (wish.none_of and column.is_numeric):
        return None
    allowed = wish.any_of
    if not (column.is_numeric or column.is_situational):
        allowed = tuple(column.values[code] for code in allowed_codes(column, wish))
    wider = column.widen_to_nearest(Selection(allowed, wish.min, wish.max), rows)
    return None if wider is None else Constraint.from_selection(wish.attribute, wider)
