"""Two wishes about one attribute: in one line, or in this line and an earlier one."""

from dataclasses import replace
from itertools import combinations

from advisor.catalog import Column, NumberColumn
from advisor.catalog.kinds import plain_number
from advisor.language.understanding.acts.turn import Turn
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Values
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.term import Stance
from advisor.moves import Constraint, Describe
from advisor.retrieval.answers import sample
from advisor.retrieval.filtering import meeting

_MOST_ALTERNATIVES = 100  # that a second group of values can have


def adding(wish: Constraint, clause: Clause, turn: Turn) -> Constraint:
    """After "also", one more cuisine widens the search, and one more feature narrows it."""
    first, last = clause.terms[0], clause.terms[-1]
    opens_with_also = first.has(Cue.ALSO) and not clause.has(
        Cue.OR, Cue.OPTIONS, Cue.IS_THERE, Cue.WANT
    )
    if not (
        first.has(Cue.OR, Cue.AND)
        or opens_with_also
        or last.has(Cue.ALSO)
        or clause.has(Cue.ALSO_WANT)
    ):
        return wish
    column = turn.catalog.columns[wish.attribute]
    is_feature = column.holds_several and turn.lexicon.is_about_features(wish.attribute)
    if is_feature and len(wish.any_of) == 1 and not clause.has(Cue.OR):
        return replace(wish, any_of=(), all_of=wish.any_of, also=True)
    # "I also need it cheap" names one more attribute, not one more value.
    is_alternative = clause.has(Cue.OR) or not (clause.has(Cue.ALSO_WANT) or first.has(Cue.AND))
    is_value = (column.has_words or column.is_numeric) and not wish.is_bounded
    return replace(wish, also=wish.is_exclusion or (is_alternative and is_value))


def merged(
    old: Constraint, new: Constraint, clause: Clause, turn: Turn
) -> tuple[Constraint, list[Describe]]:
    """Both as one constraint, with words for whatever one constraint cannot say."""
    column = turn.catalog.columns[new.attribute]
    either = replace(new.added_to(old), always=old.always or new.always, also=old.also)
    is_either = _has_or(clause, new.attribute)
    if isinstance(column, NumberColumn) and is_either and (gap := _gap(column, old, new)):
        return gap, []
    if not (old.wanted and new.wanted) or is_either:
        return replace(
            either, none_of=()
        ) if either.any_of and not column.holds_several else either, []
    shared = tuple(value for value in old.any_of if value in new.any_of)
    if column.holds_several and not (
        shared and {len(old.any_of), len(new.any_of)} >= {len(shared)}
    ):
        return _both(old, new, either, clause, turn) or (either, [])
    if shared:  # "a 4K touchscreen" is a screen that is both
        return replace(either, any_of=shared), []
    return _from_to(column, either) if clause.has(Cue.BETWEEN, Cue.TO) else either, []


def narrow_each_other(clause: Clause, turn: Turn) -> None:
    """Together, "men's" and "jacket" are the values that have both words."""
    wanted = [term for term in clause.things if term.stance is Stance.WANT]
    for first, second in combinations(wanted, 2):
        one, other = first.sense, second.sense
        if (
            isinstance(one, Values)
            and isinstance(other, Values)
            and one.attribute == other.attribute
        ):
            column = turn.catalog.columns[one.attribute]
            shared = (
                tuple(value for value in column.values if value in one.every & other.every)
                if one.wider
                else ()
            )
            if shared and not column.holds_several and not _has_or(clause, one.attribute):
                first.sense = second.sense = Values(one.attribute, shared, shared)


def _has_or(clause: Clause, attribute: str) -> bool:
    """Whether an "or" in the clause leads to a wish for this attribute."""
    after = (clause.after(term).things[:1] for term in clause.terms if term.has(Cue.OR))
    return any(
        t.attribute == attribute and t.stance is Stance.WANT for first in after for t in first
    )


def _gap(column: NumberColumn, old: Constraint, new: Constraint) -> Constraint | None:
    """For "below 100 or above 200", rule out the numbers between."""
    below, above = sorted((old, new), key=lambda wish: wish.max is None)
    if below.max is None or above.min is None or below.max >= above.min:
        return None
    between = (n for n in column.distinct.tolist() if below.max < n < above.min)
    lowest = plain_number(column.distinct[0]) if below.min is None else below.min
    return Constraint(
        old.attribute, none_of=tuple(map(plain_number, between)), min=lowest, max=above.max
    )


def _from_to(column: Column, either: Constraint) -> Constraint:
    """For "cheap to expensive", take in what lies between."""
    if not (column.is_graded and column.has_words):
        return either
    codes = [column.values.index(value) for value in either.any_of]
    return replace(either, any_of=column.values[min(codes) : max(codes) + 1], none_of=())


def _both(
    old: Constraint, new: Constraint, either: Constraint, clause: Clause, turn: Turn
) -> tuple[Constraint, list[Describe]] | None:
    """Without "or", two features are both wanted; two cuisines only if some item has both."""
    catalog, name = turn.catalog, new.attribute
    is_possible = len(meeting(catalog, [old, new], sample(catalog.rows)))
    if not (
        clause.has(Cue.BOTH)
        or is_possible
        or (turn.lexicon.is_about_features(name) and not _is_a_type(name, turn))
    ):
        return None
    first, *further = [wish.any_of for wish in (old, new) if len(wish.any_of) > 1] or [()]
    singles = (
        v for wish in (old, new) for v in (wish.all_of if len(wish.any_of) > 1 else wish.wanted)
    )
    both = replace(either, any_of=first, all_of=tuple(dict.fromkeys(singles)))
    groups = (tuple(map(str, group[:_MOST_ALTERNATIVES])) for group in further)
    return both, [Describe(any_of=group, attribute=name) for group in groups]


def _is_a_type(name: str, turn: Turn) -> bool:
    return turn.lexicon.meaning(name).topic == "type"
