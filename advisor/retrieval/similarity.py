"""Case similarity: how well an item suits a user's preferences, and how like another item it is."""

from collections.abc import Mapping
from typing import Protocol

import numpy as np

from advisor.catalog import Catalog, Floats, Rows


class AttributePreferences(Protocol):
    """How much each attribute matters to one user, and which of its values they like."""

    def weight(self, attribute: str) -> float:
        """Return how much an attribute matters. The weights of a catalog's attributes sum to 1."""

    def liking(self, attribute: str) -> Floats:
        """Return the probability that the user wants each of a column's values, by its code."""


def case_similarity(catalog: Catalog, rows: Rows, preferences: AttributePreferences) -> Floats:
    """Return, for each row, the sum over the attributes of weight × P(value).

    A cell with several values counts by its best-liked one.
    """
    total = np.zeros(len(rows))
    for name in catalog.weights:
        by_value = preferences.weight(name) * preferences.liking(name)
        total += catalog.columns[name].highest(by_value, rows)
    return total


def scale_items(
    scores: Floats, catalog: Catalog, rows: Rows, factors: Mapping[str, float]
) -> Floats:
    """Multiply the scores of the items that `factors` names by id, in place, and return them."""
    known = {row: f for item, f in factors.items() if (row := catalog.row_of(item)) is not None}
    if known and len(rows):
        wanted = np.fromiter(known, np.intp)
        places = rows.searchsorted(wanted)
        present = rows.take(places, mode="clip") == wanted
        scores[places[present]] *= np.fromiter(known.values(), np.float64)[present]
    return scores


def item_similarity(catalog: Catalog, rows: Rows, row: int, weights: Mapping[str, float]) -> Floats:
    """Return how like the item in `row` each of the rows is, from 0 to 1."""
    total = np.zeros(len(rows))
    for name, weight in weights.items():
        column = catalog.columns[name]
        if column.codes_at(row):
            total += weight * column.similarity_to(row, rows)
    return total
