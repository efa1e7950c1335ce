"""Filter items by constraints.

A blank cell meets no positive constraint, and no exclusion rules it out.
"""

from collections.abc import Iterable, Mapping

from advisor.catalog import Catalog, Column, Rows
from advisor.catalog.variants import Variants
from advisor.moves import Constraint


def filter_by_constraints(catalog: Catalog, constraints: Iterable[Constraint], rows: Rows) -> Rows:
    """Return the rows that meet every constraint. Of an item's variants, one must meet them all."""
    variants = catalog.contents.variants
    if variants is None:
        return _filter(catalog.columns, constraints, rows)
    wishes = tuple(constraints)
    shared = [wish for wish in wishes if wish.attribute not in variants.columns]
    rows = _filter(catalog.columns, shared, rows)
    if len(shared) == len(wishes):
        return rows
    return variants.owner_rows(filter_variants(variants, wishes, rows))


def filter_variants(variants: Variants, constraints: Iterable[Constraint], rows: Rows) -> Rows:
    """Return the variants of the items in `rows` that meet the constraints on what varies."""
    own = [wish for wish in constraints if wish.attribute in variants.columns]
    return _filter(variants.columns, own, variants.variant_rows(rows))


def _filter(columns: Mapping[str, Column], constraints: Iterable[Constraint], rows: Rows) -> Rows:
    for constraint in constraints:
        column = columns[constraint.attribute]
        if constraint.any_of:
            rows = rows.compress(column.has_any(constraint.any_of, rows))
        for value in constraint.all_of:
            rows = rows.compress(column.has_any((value,), rows))
        if constraint.none_of:
            rows = rows.compress(~column.has_any(constraint.none_of, rows))
        if constraint.min is not None:
            rows = rows.compress(column.heights(rows) >= constraint.min)
        if constraint.max is not None:
            rows = rows.compress(column.heights(rows) <= constraint.max)
    return rows


def allowed_codes(column: Column, constraint: Constraint) -> list[int]:
    """Return the codes of the values, or bands of numbers, that a constraint allows."""
    if constraint.wanted:
        codes = [code for value in constraint.wanted if (code := column.code(value)) is not None]
    else:
        low = None if constraint.min is None else column.code(constraint.min)
        high = None if constraint.max is None else column.code(constraint.max)
        codes = list(range(low or 0, column.size if high is None else high + 1))
    if not constraint.none_of:
        return codes
    refused = set(map(column.code, constraint.none_of))
    return [code for code in codes if code not in refused]
