"""How far items are from what a search is to be near."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from advisor.catalog import Floats, Rows
from advisor.catalog.position import POSITION
from advisor.catalog.vicinity import Vicinity

if TYPE_CHECKING:
    from advisor.retrieval.search import Search


def landmarks(search: Search) -> list[Vicinity]:
    """What the user asked to be near, whether as a need, a preference or a rule."""
    kinds = search.constraints, search.soft_constraints, search.rules
    wanted = next((wishes[POSITION].wanted for wishes in kinds if POSITION in wishes), ())
    return list(filter(None, map(Vicinity.parse, wanted)))


def metres_away(search: Search, rows: Rows) -> Floats:
    """Each row's distance from the nearest landmark; NaN where there is none."""
    if (column := search.catalog.position) is None:
        return np.full(len(rows), np.nan)
    return column.metres(list(map(str, landmarks(search))), rows)
