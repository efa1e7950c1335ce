"""Read the variants that match, such as the price of a shirt in the size asked for."""

from collections.abc import Iterable

import numpy as np

from advisor.catalog import Catalog, Floats, Item, Rows, Value
from advisor.moves import Constraint
from advisor.retrieval.filtering import filter_variants


def matching_heights(
    catalog: Catalog, wishes: Iterable[Constraint], attribute: str, rows: Rows, *, highest: bool
) -> Floats:
    """Return, for each row, the lowest or highest value among its matching variants."""
    variants = catalog.contents.variants
    if variants is None or attribute not in variants.columns:
        return catalog.columns[attribute].heights(rows)
    matches = filter_variants(variants, wishes, rows)
    heights = np.full(len(catalog), np.nan)
    extreme = np.fmax if highest else np.fmin
    extreme.at(heights, variants.owners[matches], variants.columns[attribute].heights(matches))
    return heights.take(rows)


def matching_item(catalog: Catalog, wishes: Iterable[Constraint], row: int) -> Item:
    """Return an item, with the price of its cheapest variant that meets the wishes, if any."""
    variants = catalog.contents.variants
    if variants is None:
        return Item(catalog, row)
    matches = filter_variants(variants, wishes, np.array([row])).tolist()
    lowest: dict[str, Value] = {
        name: min(numbers)
        for name, column in variants.columns.items()
        if column.is_numeric and (numbers := [n for at in matches for n in column.values_at(at)])
    }
    return Item(catalog, row, lowest)


def matching_variants(
    catalog: Catalog, wishes: Iterable[Constraint], row: int
) -> list[dict[str, Value | None]]:
    """Return the values of each of an item's variants that meets the wishes."""
    variants = catalog.contents.variants
    if variants is None:
        return []
    return [
        {name: next(iter(column.values_at(at)), None) for name, column in variants.columns.items()}
        for at in filter_variants(variants, wishes, np.array([row])).tolist()
    ]
