"""Numbers as people type them in a catalog: "about $1.2k", "2h 15m", "4.5 out of 5".

`advisor.catalog.amounts` is the strict reader, for data in which an odd cell is an error.
"""

from advisor.catalog.figures.reading import Figures, read_figures, read_in_unit
from advisor.catalog.figures.sentinels import sentinels_among
from advisor.catalog.figures.spelling import Figure, figure_in
from advisor.catalog.figures.units import is_money, unit_named

__all__ = [
    "Figure",
    "Figures",
    "figure_in",
    "is_money",
    "read_figures",
    "read_in_unit",
    "sentinels_among",
    "unit_named",
]
