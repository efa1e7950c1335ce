"""Items and attributes as NumPy columns, and the table reader."""

from advisor.catalog.arrays import Floats, Mask, Rows
from advisor.catalog.attribute import Attribute, Kind, Value
from advisor.catalog.catalog import Catalog, Item
from advisor.catalog.kinds import Column, NumberColumn, Selection
from advisor.catalog.meaning import Meaning, Measure

__all__ = [
    "Attribute",
    "Catalog",
    "Column",
    "Floats",
    "Item",
    "Kind",
    "Mask",
    "Meaning",
    "Measure",
    "NumberColumn",
    "Rows",
    "Selection",
    "Value",
]
