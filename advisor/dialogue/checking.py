"""Holding a user's move against the catalog, and spelling it as the catalog does."""

from dataclasses import replace

from advisor.catalog import Catalog, Column, Kind, NumberColumn, Value
from advisor.catalog.amounts import read_amounts
from advisor.catalog.columns import plain_number
from advisor.moves import Constraint, Problem, Unclear


class SenselessError(Exception):
    """A move that cannot be taken now. It is caught, and becomes a clarification."""

    def __init__(self, problem: Problem, words: str = "", attribute: str | None = None) -> None:
        self.unclear = Unclear(problem, words, attribute)


def column_named(catalog: Catalog, attribute: str | None) -> Column:
    if attribute is None or attribute not in catalog.columns:
        raise SenselessError(Problem.MISSING_ATTRIBUTE, attribute or "")
    return catalog.columns[attribute]


def graded_column(catalog: Catalog, attribute: str | None) -> Column:
    """A column whose values can be higher or lower."""
    column = column_named(catalog, attribute)
    if column.attribute.kind in (Kind.CHOICE, Kind.LIST):
        raise SenselessError(Problem.NOT_COMPARABLE, attribute=attribute)
    return column


def checked(catalog: Catalog, constraint: Constraint) -> Constraint:
    column = column_named(catalog, constraint.attribute)
    if constraint.is_exclusion and not constraint.none_of:
        raise SenselessError(Problem.NEEDS_VALUE, attribute=constraint.attribute)
    if constraint.is_bounded and not isinstance(column, NumberColumn):
        raise SenselessError(Problem.NOT_COMPARABLE, attribute=constraint.attribute)
    given = constraint.any_of, constraint.all_of, constraint.none_of
    spelled = tuple(tuple([_spelled(column, value) for value in part]) for part in given)
    if spelled == given:
        return constraint
    return replace(constraint, any_of=spelled[0], all_of=spelled[1], none_of=spelled[2])


def respelled(catalog: Catalog, rule: Constraint) -> Constraint:
    """A rule from an earlier edition of the catalog, which may have lost one of its values."""
    try:
        return checked(catalog, rule)
    except SenselessError:
        return rule


def _spelled(column: Column, value: Value) -> Value:
    if isinstance(column, NumberColumn):
        if not isinstance(value, str):
            return plain_number(value)
        if amounts := read_amounts([value]):
            return plain_number(amounts.numbers[0])
    elif (code := column.code(value)) is not None:
        return column.values[code]
    raise SenselessError(Problem.MISSING_VALUE, str(value), column.attribute.name)
