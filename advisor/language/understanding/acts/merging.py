"""Combine two wishes about one attribute, from one utterance or from two turns."""

from dataclasses import replace
from itertools import chain, combinations
from typing import NamedTuple

from advisor.catalog import Column, NumberColumn, Value
from advisor.catalog.kinds import plain_number
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ValueSet
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import Stance
from advisor.moves import Constraint, Describe
from advisor.retrieval.answers import sample_rows
from advisor.retrieval.filtering import filter_by_constraints

_MOST_ALTERNATIVES = 100  # that a second group of values can have


class Merged(NamedTuple):
    """A constraint, with descriptions for whatever one constraint cannot express."""

    constraint: Constraint
    overflow: tuple[Describe, ...] = ()


def mark_addition(wish: Constraint, clause: Clause, parse: Parse) -> Constraint:
    """Return a wish marked `also`, if its clause adds to that of an earlier turn.

    One more cuisine widens the search, and one more feature narrows it.
    """
    if not _says_also(clause):
        return wish
    column = parse.catalog.columns[wish.attribute]
    is_feature = column.holds_several and parse.lexicon.is_about_features(wish.attribute)
    if is_feature and len(wish.any_of) == 1 and not clause.has(Cue.OR):
        return replace(wish, any_of=(), all_of=wish.any_of, also=True)
    is_value = (column.has_words or column.is_numeric) and not wish.is_bounded
    return replace(wish, also=wish.is_exclusion or (is_value and _offers_an_alternative(clause)))


def _says_also(clause: Clause) -> bool:
    if clause.starts_with(Cue.OR, Cue.AND) or clause.has(Cue.ALSO_WANT):
        return True
    is_a_new_request = clause.has(Cue.OR, Cue.OPTIONS, Cue.IS_THERE, Cue.WANT)
    return clause.terms[-1].has(Cue.ALSO) or (clause.starts_with(Cue.ALSO) and not is_a_new_request)


def _offers_an_alternative(clause: Clause) -> bool:
    """Return False for "I also need it cheap", which adds an attribute and not a value."""
    return clause.has(Cue.OR) or not (clause.has(Cue.ALSO_WANT) or clause.starts_with(Cue.AND))


def merge(old: Constraint, new: Constraint, clause: Clause, parse: Parse) -> Merged:
    """Combine two constraints of one utterance: as either, as both, or as the range between."""
    column = parse.catalog.columns[new.attribute]
    either = replace(new.added_to(old), always=old.always or new.always, also=old.also)
    says_or = _has_or(clause, new.attribute)
    if says_or and isinstance(column, NumberColumn) and (gap := _exclude_gap(column, old, new)):
        return Merged(gap)
    if says_or or not (old.wanted and new.wanted):
        exclusions_are_implied = either.any_of and not column.holds_several
        return Merged(replace(either, none_of=()) if exclusions_are_implied else either)
    if column.holds_several:
        return _merge_in_a_list(old, new, either, clause, parse)
    if shared := _shared_values(old, new):  # "a 4K touchscreen" is a screen that is both
        return Merged(replace(either, any_of=shared))
    return Merged(_fill_range(column, either) if clause.has(Cue.BETWEEN, Cue.TO) else either)


def intersect_values(clause: Clause, parse: Parse) -> None:
    """Narrow terms about one column to the values that have both, as for "men's" and "jacket"."""
    wanted = [term for term in clause.entities if term.stance is Stance.WANT]
    for first, second in combinations(wanted, 2):
        one, other = first.sense, second.sense
        if not (isinstance(one, ValueSet) and isinstance(other, ValueSet) and one.wider):
            continue
        column = parse.catalog.columns[one.attribute]
        if one.attribute != other.attribute or column.holds_several:
            continue
        in_both = one.every & other.every
        shared = tuple(value for value in column.values if value in in_both)
        if shared and not _has_or(clause, one.attribute):
            first.sense = second.sense = ValueSet(one.attribute, shared, shared)


def _has_or(clause: Clause, attribute: str) -> bool:
    """Return whether an "or" in the clause leads to a wish for the attribute."""
    ors = (term for term in clause.terms if term.has(Cue.OR))
    after = (term for cue in ors for term in clause.after(cue).entities[:1])
    return any(term.attribute == attribute and term.stance is Stance.WANT for term in after)


def _shared_values(old: Constraint, new: Constraint) -> tuple[Value, ...]:
    return tuple(value for value in old.any_of if value in new.any_of)


def _exclude_gap(column: NumberColumn, old: Constraint, new: Constraint) -> Constraint | None:
    """Express "below 100 or above 200" by ruling out the numbers between."""
    below, above = sorted((old, new), key=lambda wish: wish.max is None)
    if below.max is None or above.min is None or below.max >= above.min:
        return None
    between = tuple(plain_number(n) for n in column.distinct.tolist() if below.max < n < above.min)
    lowest = plain_number(column.distinct[0]) if below.min is None else below.min
    return Constraint(old.attribute, none_of=between, min=lowest, max=above.max)


def _fill_range(column: Column, ends: Constraint) -> Constraint:
    """Express "cheap to expensive" by taking in the values between."""
    if not (column.is_graded and column.has_words):
        return ends
    codes = [column.values.index(value) for value in ends.any_of]
    return replace(ends, any_of=column.values[min(codes) : max(codes) + 1], none_of=())


def _merge_in_a_list(
    old: Constraint, new: Constraint, either: Constraint, clause: Clause, parse: Parse
) -> Merged:
    """Combine two wishes, with no "or" between them, about a column that lists several values."""
    shared = _shared_values(old, new)
    one_contains_the_other = len(shared) in (len(old.any_of), len(new.any_of))
    if shared and one_contains_the_other:
        return Merged(replace(either, any_of=shared))
    if not _wants_both(old, new, clause, parse):
        return Merged(either)
    groups = [wish.any_of for wish in (old, new) if len(wish.any_of) > 1]
    singles = (wish.all_of if len(wish.any_of) > 1 else wish.wanted for wish in (old, new))
    all_of = tuple(dict.fromkeys(chain.from_iterable(singles)))
    # A constraint has room for only one group of alternatives.
    overflow = tuple(
        Describe(any_of=tuple(map(str, group[:_MOST_ALTERNATIVES])), attribute=new.attribute)
        for group in groups[1:]
    )
    return Merged(replace(either, any_of=groups[0] if groups else (), all_of=all_of), overflow)


def _wants_both(old: Constraint, new: Constraint, clause: Clause, parse: Parse) -> bool:
    """Return True for two features; for two cuisines, only with "both" or if some item has both."""
    catalog, lexicon, name = parse.catalog, parse.lexicon, new.attribute
    are_features = lexicon.is_about_features(name) and lexicon.meaning(name).topic != "type"
    if are_features or clause.has(Cue.BOTH):
        return True
    return len(filter_by_constraints(catalog, [old, new], sample_rows(catalog.rows))) > 0
