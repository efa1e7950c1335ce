"""The distance of items from the places that the user wants to be near."""

import numpy as np

from advisor.catalog import Floats, Rows
from advisor.catalog.geography.position import POSITION
from advisor.catalog.geography.vicinity import Vicinity
from advisor.retrieval.state import SearchState


def landmarks(search: SearchState) -> list[Vicinity]:
    """Return the places that the user asked to be near, by a hard or soft wish or by a rule."""
    groups = search.constraints, search.soft_constraints, search.rules
    wanted = next((wishes[POSITION].wanted for wishes in groups if POSITION in wishes), ())
    return list(filter(None, map(Vicinity.parse, wanted)))


def metres_away(search: SearchState, rows: Rows) -> Floats:
    """Return each row's distance from the nearest landmark, or NaN if that is unknown."""
    if (column := search.catalog.position) is None:
        return np.full(len(rows), np.nan)
    return column.metres(list(map(str, landmarks(search))), rows)
