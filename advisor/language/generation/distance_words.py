"""Landmarks, and distances from them, in words."""

import math
from collections.abc import Sequence

from advisor.catalog import Catalog, Value
from advisor.catalog.geography.user_distance import DISTANCE
from advisor.catalog.geography.vicinity import Vicinity
from advisor.language.generation.phrases import join_words
from advisor.moves import Constraint


def near_phrase(wish: Constraint, catalog: Catalog) -> str:
    """Return a wish about position as a phrase: "within 500 m of Court Street"."""

    def places(values: Sequence[Value], joiner: str) -> str:
        vicinities = filter(None, map(Vicinity.parse, values))
        return join_words([_within(vicinity, catalog) for vicinity in vicinities], joiner)

    refused = f"not {places(wish.none_of, 'or')}" if wish.none_of else ""
    return " and ".join(
        filter(None, [places(wish.all_of, "and"), places(wish.any_of, "or"), refused])
    )


def distance_words(item_id: str, landmarks: Sequence[Vicinity], catalog: Catalog) -> str:
    """Say how far an item is, as in "350 m from Blue Lantern"; empty if that is not known."""
    row, position = catalog.row_of(item_id), catalog.position
    if row is None or position is None:
        return ""
    if not landmarks:
        own = catalog.columns[DISTANCE].values_at(row) if DISTANCE in catalog.columns else []
        return "".join(f"{_length(1000 * float(km))} away" for km in own)
    phrases = []
    for vicinity in landmarks:
        metres = position.metres([str(vicinity)], catalog.rows[[row]]).item()
        name = _name(vicinity, catalog)
        if vicinity.landmark == "street" and row in position.rows_at(vicinity):
            phrases.append(f"{'at' if name.split()[0].isdigit() else 'on'} {name}")
        elif not math.isnan(metres):
            phrases.append(f"{_length(metres)} from {name}")
    return join_words(phrases, "and")


def _within(vicinity: Vicinity, catalog: Catalog) -> str:
    name = _name(vicinity, catalog)
    if vicinity.metres is None:
        return f"around {name}"
    reach = f"{vicinity.metres} m" if vicinity.metres < 1000 else f"{vicinity.metres / 1000:.3g} km"
    return f"within {reach} of {name}"


def _name(vicinity: Vicinity, catalog: Catalog) -> str:
    if vicinity.landmark == "item" and catalog.row_of(vicinity.key) is not None:
        return catalog.item(vicinity.key).name
    if vicinity.is_user:
        return "you"
    return vicinity.key.replace(",", ", ") if vicinity.point else vicinity.key


def _length(metres: float) -> str:
    """Return a distance in metres or kilometres, rounded to what a map can tell."""
    if metres < 995:  # any more would be rounded to 1000 m
        return f"{max(round(metres, -1), 10):.0f} m"
    return f"{round(metres / 1000, 1 if metres < 100_000 else 0):,g} km"
