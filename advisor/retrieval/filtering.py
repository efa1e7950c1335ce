"""Exact filtering. A blank cell meets no positive constraint, and no exclusion rules it out."""

from collections.abc import Iterable

import numpy as np

from advisor.catalog import Catalog, Column, Mask, NumberColumn, Rows, Value
from advisor.moves import Constraint


def meeting(catalog: Catalog, constraints: Iterable[Constraint], rows: Rows) -> Rows:
    """Those of the rows that meet all the constraints."""
    for constraint in constraints:
        column = catalog.columns[constraint.attribute]
        if constraint.any_of:
            rows = rows.compress(_has_any(column, constraint.any_of, rows))
        for value in constraint.all_of:
            rows = rows.compress(_has_any(column, (value,), rows))
        if constraint.none_of:
            rows = rows.compress(~_has_any(column, constraint.none_of, rows))
        if constraint.min is not None:
            rows = rows.compress(column.heights(rows) >= constraint.min)
        if constraint.max is not None:
            rows = rows.compress(column.heights(rows) <= constraint.max)
    return rows


def _has_any(column: Column, values: tuple[Value, ...], rows: Rows) -> Mask:
    if isinstance(column, NumberColumn):
        return np.isin(column.heights(rows), values)
    return column.has_any([c for v in values if (c := column.code(v)) is not None], rows)


def codes_meeting(column: Column, constraint: Constraint) -> list[int]:
    """The values, or bands of numbers, that a constraint asks for or else leaves allowed."""
    if constraint.wanted:
        codes = [code for value in constraint.wanted if (code := column.code(value)) is not None]
    else:
        low, high = (
            None if end is None else column.code(end) for end in (constraint.min, constraint.max)
        )
        codes = list(range(low or 0, column.size if high is None else high + 1))
    if not constraint.none_of:
        return codes
    refused = set(map(column.code, constraint.none_of))
    return [code for code in codes if code not in refused]
