"""Check a user's move against the catalog, and spell its values as the catalog does."""

from dataclasses import replace

from advisor.catalog import Catalog, Column, Value
from advisor.catalog.geography.vicinity import Vicinity
from advisor.catalog.search import words_of
from advisor.moves import Constraint, Describe, Problem, Unclear

MOST_PHRASES = 200
LONGEST_DESCRIPTION = 4_000  # characters


class InvalidMoveError(Exception):
    """Raised for a move that cannot be applied now. It is caught, and becomes a clarification."""

    def __init__(self, problem: Problem, words: str = "", attribute: str | None = None) -> None:
        self.unclear = Unclear(problem, words, attribute)


def column_named(catalog: Catalog, attribute: str | None) -> Column:
    """Return the column of an attribute, or raise `InvalidMoveError`."""
    if attribute is None or attribute not in catalog.columns:
        raise InvalidMoveError(Problem.MISSING_ATTRIBUTE, attribute or "")
    return catalog.columns[attribute]


def graded_column(catalog: Catalog, attribute: str | None) -> Column:
    """Return a column whose values can be higher or lower, or raise `InvalidMoveError`."""
    column = column_named(catalog, attribute)
    if not column.is_graded:
        raise InvalidMoveError(Problem.NOT_COMPARABLE, attribute=attribute)
    return column


def checked_constraint(catalog: Catalog, constraint: Constraint) -> Constraint:
    """Return a constraint as the catalog spells it, or raise `InvalidMoveError`."""
    column = column_named(catalog, constraint.attribute)
    if constraint.is_exclusion and not constraint.none_of:
        raise InvalidMoveError(Problem.NEEDS_VALUE, attribute=constraint.attribute)
    if constraint.is_bounded and not column.is_numeric:
        raise InvalidMoveError(Problem.NOT_COMPARABLE, attribute=constraint.attribute)
    given = constraint.any_of, constraint.all_of, constraint.none_of
    spelled = tuple(tuple([_spelled(column, value) for value in part]) for part in given)
    if spelled == given:
        return constraint
    return replace(constraint, any_of=spelled[0], all_of=spelled[1], none_of=spelled[2])


def is_text(catalog: Catalog, attribute: str) -> bool:
    """Return whether a column can be searched by word, but not constrained."""
    return (
        attribute not in catalog.columns and bool(attribute) and catalog.words.can_search(attribute)
    )


def as_description(constraint: Constraint) -> Describe:
    """Turn a constraint on a text column into a description that seeks its words there."""
    if constraint.is_bounded:
        raise InvalidMoveError(Problem.NOT_COMPARABLE, attribute=constraint.attribute)
    parts = constraint.any_of, constraint.all_of, constraint.none_of
    any_of, all_of, none_of = (tuple(map(str, part)) for part in parts)
    flags = constraint.also, constraint.soft, constraint.always
    return Describe(any_of, all_of, none_of, constraint.attribute, *flags)


def checked_description(catalog: Catalog, description: Describe) -> Describe:
    """Return a description if it can be searched for, or raise `InvalidMoveError`."""
    column, phrases = description.attribute, description.wanted + description.none_of
    if column and not catalog.words.can_search(column):
        raise InvalidMoveError(Problem.MISSING_ATTRIBUTE, column)
    if len(phrases) > MOST_PHRASES or sum(map(len, phrases)) > LONGEST_DESCRIPTION:
        raise InvalidMoveError(Problem.TOO_LONG)
    if description.always and description.soft:
        raise InvalidMoveError(Problem.NOT_A_RULE, ", ".join(phrases))
    for phrase in phrases or [""]:
        if not words_of(phrase):
            raise InvalidMoveError(Problem.NOT_UNDERSTOOD, phrase)
    return description


def _spelled(column: Column, value: Value) -> Value:
    if (spelled := column.canonical_value(value)) is not None:
        return spelled
    if column.is_situational and (vicinity := Vicinity.parse(value)):
        raise InvalidMoveError(Problem.UNKNOWN_PLACE, vicinity.key)
    raise InvalidMoveError(Problem.MISSING_VALUE, str(value), column.attribute.name)
