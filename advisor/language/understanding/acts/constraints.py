"""Turn a term, some values or a range into constraints."""

import math

import numpy as np

from advisor.catalog import Column, NumberColumn, Value
from advisor.catalog.geography.position import POSITION
from advisor.catalog.kinds import plain_number
from advisor.language.understanding.acts.levels import half_of_scale, range_by_steps
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.column_words import values_ruled_out
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import (
    ColumnName,
    Degree,
    Level,
    Range,
    ValueSet,
    opposite_direction,
)
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.numbers.ranges import has_few_levels, is_in_range
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import Stance, Term
from advisor.moves import Constraint
from advisor.retrieval.answers import sample_rows
from advisor.retrieval.filtering import filter_by_constraints

_MOST_DECIMALS = 10


def term_constraints(term: Term, clause: Clause, parse: Parse) -> list[Constraint]:
    """Return what a term asks for or refuses, if that does not depend on which items match."""
    refused, columns = term.stance is not Stance.WANT, parse.catalog.columns
    match term.sense:
        case Range(partner=Range() as partner) if not refused:
            return [as_constraint(columns[end.attribute], end) for end in (term.sense, partner)]
        case ValueSet() if refused and Evidence.LOOSE_LINK in term.evidence:
            return []  # to refuse bacon is not to refuse all pork
        case ValueSet(name) if not refused and _says_lacking(term.sense, parse):
            return [Constraint(name, any_of=parse.lexicon.features[name].lacking)]
        case ValueSet(name) | Range(name):
            return [as_constraint(columns[name], term.sense, refused=refused)]
        case Level(name, grade) if _has_fixed_levels(columns[name]):
            steps = range_by_steps(columns[name], grade)
            return [as_constraint(columns[name], steps, refused=refused)]
        case ColumnName(name, loose=False) if name in parse.lexicon.features:
            if _is_only_talked_about(term, clause, parse):
                return []
            return [_feature_constraint(term, name, parse)]
        case Degree(name, extreme=False) if name != POSITION and has_few_levels(columns[name]):
            return _comparative_constraints(term, term.sense, clause, parse)
    return []


def says_too(term: Term) -> bool:
    """Return True for "too dear", whose sense already points away from what it names."""
    return term.text.lower().startswith("too")


def _has_fixed_levels(column: Column) -> bool:
    is_price_band = column.attribute.meaning.topic == "price" and has_few_levels(column)
    return column.has_words or is_price_band


def _is_only_talked_about(term: Term, clause: Clause, parse: Parse) -> bool:
    """Return True for "keep the parking" and "what parking?", which make no new wish."""
    before = clause.before(term, 2)
    if before.has(Cue.KEEP) or clause.before(term, 1).has(Cue.WHAT):
        return True
    return parse.context.has_item and before.has(Cue.WHAT, Cue.ANOTHER)


def _says_lacking(values: ValueSet, parse: Parse) -> bool:
    """Return whether the values are one way to say that a feature is lacking: "No pets"."""
    feature = parse.lexicon.features.get(values.attribute)
    return bool(feature and values.values and set(values.values) <= set(feature.lacking))


def _feature_constraint(term: Term, name: str, parse: Parse) -> Constraint:
    lacking, having = parse.lexicon.features[name]
    if term.stance is not Stance.WANT:
        return Constraint(name, any_of=lacking) if lacking else Constraint(name, none_of=having)
    says_only = (
        parse.utterance.start_of_cue_before(term.start, Cue.ONLY) is not None
    )  # "fully vegan"
    if says_only and (only := parse.catalog.columns[name].canonical_value("only")):
        return Constraint(name, any_of=(only,))
    unfit = values_ruled_out(parse.catalog.columns[name].attribute, parse.utterance.stems)
    return Constraint(name, any_of=tuple(v for v in having if v not in unfit) or ("yes",))


def _comparative_constraints(
    term: Term, degree: Degree, clause: Clause, parse: Parse
) -> list[Constraint]:
    """Return half of a scale: the cheap half for "nothing too expensive" or "nothing fancier"."""
    is_wanted, catalog = term.stance is Stance.WANT, parse.catalog
    if is_wanted and (parse.has_reference_item or clause.item):
        return []  # it is a critique
    is_reversed = not is_wanted and not says_too(term)
    if is_reversed and (parse.context.has_item or clause.item):
        return []
    column = catalog.columns[degree.attribute]
    direction = opposite_direction(degree.direction) if is_reversed else degree.direction
    half = as_constraint(column, half_of_scale(column, direction))
    # After "cheap", "I can't afford that" must not let in what is moderate.
    old, rows = (
        parse.context.search.constraints.get(degree.attribute, half),
        sample_rows(catalog.rows),
    )
    by_old, by_both = (
        len(filter_by_constraints(catalog, [old], rows)),
        len(filter_by_constraints(catalog, [old, half], rows)),
    )
    return [old if by_old == by_both > 0 else half]


def as_constraint(column: Column, wish: ValueSet | Range, *, refused: bool = False) -> Constraint:
    """Return the constraint that asks for values or a range, or that refuses them."""
    if isinstance(wish, ValueSet):
        values = _refused_values(column, wish) if refused else wish.values
    elif not isinstance(column, NumberColumn):
        ranks = zip(column.values, column.attribute.ranks, strict=True)
        values = tuple(value for value, rank in ranks if is_in_range(wish, rank))
    elif wish.low == wish.high:
        values = (plain_number(wish.low),)
    elif not refused:
        return _bounds(column, wish)
    elif math.isfinite(wish.low) and math.isfinite(wish.high):
        values = tuple(plain_number(n) for n in column.distinct.tolist() if is_in_range(wish, n))
    else:
        return _bounds(column, _complement(wish))
    name = wish.attribute
    return Constraint(name, none_of=values) if refused else Constraint(name, any_of=values)


def _refused_values(column: Column, wish: ValueSet) -> tuple[Value, ...]:
    """Return the values and those beyond: to refuse "dear" is to refuse "very dear" too."""
    refused = tuple(dict.fromkeys(wish.values + wish.wider))
    if not (column.is_graded and column.has_words):
        return refused
    ranks = column.attribute.ranks
    own, middle = [ranks[column.values.index(value)] for value in refused], ranks[-1] / 2
    return tuple(
        value
        for value, rank in zip(column.values, ranks, strict=True)
        if rank in own or rank > min(own) > middle or rank < max(own) < middle - 0.5
    )


def _complement(half_open: Range) -> Range:
    if math.isinf(half_open.low):
        return Range(half_open.attribute, low=half_open.high, strict=not half_open.strict)
    return Range(half_open.attribute, high=half_open.low, strict=not half_open.strict)


def _bounds(column: NumberColumn, wish: Range) -> Constraint:
    low = _inclusive_bound(column, wish.low, inward=1, strict=wish.strict)
    high = _inclusive_bound(column, wish.high, inward=-1, strict=wish.strict)
    return Constraint(wish.attribute, min=low, max=high)


def _inclusive_bound(
    column: NumberColumn, end: float, *, inward: int, strict: bool
) -> float | None:
    """Move a strict bound that some item is exactly at inwards, by the column's last decimal."""
    if math.isinf(end):
        return None
    numbers = column.distinct
    if strict and end in numbers:
        exact = (d for d in range(_MOST_DECIMALS) if np.array_equal(numbers.round(d), numbers))
        decimals = next(exact, _MOST_DECIMALS)
        end = round(end + inward * 10.0**-decimals, decimals)
    return plain_number(end)
