"""Turn a critique of an item, such as "cheaper", into a constraint."""

import numpy as np

from advisor.dialogue.validation import InvalidMoveError, column_named, graded_column
from advisor.moves import Constraint, Critique, Problem
from advisor.retrieval import Search


def as_constraint(critique: Critique, search: Search) -> Constraint:
    """Return the constraint that another item must meet to answer a critique."""
    row = search.catalog.row_of(critique.item_id or "")
    assert row is not None
    wants_other = critique.direction == "other"
    find_column = column_named if wants_other else graded_column
    column = find_column(search.catalog, critique.attribute)
    name = column.attribute.name
    if not (values := column.values_at(row)):
        raise InvalidMoveError(Problem.NOT_COMPARABLE, attribute=name)
    if wants_other:
        old = search.constraints.get(name)
        return Constraint(name, none_of=tuple(values), also=old is not None and old.is_exclusion)

    more = critique.direction == "more"
    further = column.values_beyond(column.heights(np.array([row])).item(), upwards=more)
    if further is None:
        raise InvalidMoveError(Problem.NO_FURTHER, "higher" if more else "lower", name)
    return Constraint.from_selection(name, further)
