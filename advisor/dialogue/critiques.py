"""A critique of an item, as a constraint."""

import numpy as np

from advisor.catalog import NumberColumn
from advisor.catalog.columns import plain_number
from advisor.dialogue.checking import SenselessError, column_named, graded_column
from advisor.moves import Constraint, Critique, Problem
from advisor.retrieval import Search


def as_constraint(critique: Critique, search: Search, row: int) -> Constraint:
    """What an item must be like to answer the critique of the one in `row`."""
    other = critique.direction == "other"
    column = (column_named if other else graded_column)(search.catalog, critique.attribute)
    name = column.attribute.name
    if not (values := column.values_at(row)):
        raise SenselessError(Problem.NOT_COMPARABLE, attribute=name)
    if other:
        old = search.constraints.get(name)
        return Constraint(name, none_of=tuple(values), also=old is not None and old.is_exclusion)

    more = critique.direction == "more"
    height = column.heights(np.array([row]))[0]
    scale = (
        column.distinct if isinstance(column, NumberColumn) else np.array(column.attribute.ranks)
    )
    beyond = np.flatnonzero(scale > height if more else scale < height)
    if not len(beyond):
        raise SenselessError(Problem.NO_FURTHER, "higher" if more else "lower", name)
    if not isinstance(column, NumberColumn):
        return Constraint(name, any_of=tuple(column.values[code] for code in beyond))
    if more:
        return Constraint(name, min=plain_number(scale[beyond[0]]))
    return Constraint(name, max=plain_number(scale[beyond[-1]]))
