"""How like the user's wish an item is, and how like another item."""

from collections.abc import Mapping

import numpy as np

from advisor.catalog import Catalog, Floats, Kind, Rows
from advisor.catalog.topics import topic_of
from advisor.retrieval.preferences import Preferences


def case_similarity(catalog: Catalog, rows: Rows, preferences: Preferences) -> Floats:
    """Σ weight × P(value) over the attributes. A list counts by its best-liked value."""
    total = np.zeros(len(rows))
    for name in catalog.weights:
        by_value = preferences.weight(name) * preferences.liking(name)
        total += catalog.columns[name].highest(by_value, rows)
    return total


def scale_items(
    scores: Floats, catalog: Catalog, rows: Rows, factors: Mapping[str, float]
) -> Floats:
    """Multiply the scores of the items named in `factors`, in place."""
    known = {row: f for item, f in factors.items() if (row := catalog.row_of(item)) is not None}
    if known and len(rows):
        wanted = np.fromiter(known, np.intp)
        places = rows.searchsorted(wanted)
        present = rows.take(places, mode="clip") == wanted
        scores[places[present]] *= np.fromiter(known.values(), np.float64)[present]
    return scores


def likeness(catalog: Catalog, rows: Rows, model: int, weights: Mapping[str, float]) -> Floats:
    """How like the item in row `model` each row is, from 0 to 1."""
    total = np.zeros(len(rows))
    for name, weight in weights.items():
        column = catalog.columns[name]
        if not (codes := column.codes_at(model)):
            continue
        if column.attribute.kind in (Kind.ORDERED, Kind.NUMBER):
            ranks = np.array(column.attribute.ranks or range(column.size))
            closeness = 1 - abs(ranks - ranks[codes[0]]) / max(ranks[-1], 1)
            total += weight * column.highest(closeness, rows)
        else:
            cells = column.cells_of(rows)
            shared = np.isin(cells, codes).sum(axis=0)
            total += weight * shared / (len(codes) + (cells != column.size).sum(axis=0) - shared)
    return total


def merit(catalog: Catalog, rows: Rows) -> Floats:
    """How well each row is rated, from 0 to 1; all 0 if the catalog has no ratings."""
    for column in catalog.columns.values():
        if topic_of(column.attribute.label, column.attribute.kind).name == "rating":
            return column.highest(np.arange(1, column.size + 1) / column.size, rows)
    return np.zeros(len(rows))
