"""How like the user's wish an item is, and how like another item."""

from collections.abc import Mapping

import numpy as np

from advisor.catalog import Catalog, Floats, Rows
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
        if column.codes_at(model):
            total += weight * column.likeness(model, rows)
    return total
