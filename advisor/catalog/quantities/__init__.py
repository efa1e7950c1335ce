"""Quantities as people type them in a catalog: "about $1.2k", "2h 15m", "4.5 out of 5".

`amounts` is the strict reader, for data in which an odd cell is an error.
"""

from advisor.catalog.quantities.columns import ColumnNumbers, read_in_unit, read_numbers
from advisor.catalog.quantities.parsing import Quantity, parse_quantity
from advisor.catalog.quantities.sentinels import find_sentinels
from advisor.catalog.quantities.units import is_money, unit_named

__all__ = [
    "ColumnNumbers",
    "Quantity",
    "find_sentinels",
    "is_money",
    "parse_quantity",
    "read_in_unit",
    "read_numbers",
    "unit_named",
]
