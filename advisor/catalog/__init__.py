"""Catalogs: a table of items, its inferred schema, and its columns as NumPy arrays.

A file is read by `table`, made ready by `preparation` and `shops`, given a schema by `inference`,
and held by the classes in `kinds`. `loading` runs those steps.
"""

from advisor.catalog.arrays import Floats, Mask, Rows
from advisor.catalog.attribute import Attribute, Kind, Value
from advisor.catalog.catalog import Catalog, Item
from advisor.catalog.kinds import Column, NumberColumn, Selection
from advisor.catalog.semantics.meaning import Meaning, Measure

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
