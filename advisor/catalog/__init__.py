"""Items and attributes as NumPy columns, and the table reader."""

from advisor.catalog.attribute import Attribute, Kind, Value
from advisor.catalog.catalog import Catalog, Item
from advisor.catalog.columns import Column, Floats, Mask, NumberColumn, Rows

__all__ = [
    "Attribute",
    "Catalog",
    "Column",
    "Floats",
    "Item",
    "Kind",
    "Mask",
    "NumberColumn",
    "Rows",
    "Value",
]
