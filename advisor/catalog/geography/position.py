"""The column that a catalog with coordinates gains, so that "near X" is a constraint."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np

from advisor.catalog.arrays import Floats, Mask, Rows
from advisor.catalog.attribute import Attribute, Kind, Value
from advisor.catalog.contents import Contents
from advisor.catalog.geography.distances import kilometres_to_nearest
from advisor.catalog.geography.region import Region
from advisor.catalog.geography.streets import Streets
from advisor.catalog.geography.vicinity import Vicinity
from advisor.catalog.kinds import Column, Selection
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.semantics.meaning import Meaning
from advisor.catalog.table import Table

POSITION = "(distance)"


class PositionColumn(Column):
    """The items' positions. It is no part of the table, and has no cell to show.

    The values of a constraint on it are spellings of a `Vicinity`.
    """

    is_graded = True  # by the distance from a wish's landmark, which only a search knows
    has_words = False
    is_situational = True

    def __init__(self, contents: Contents, region: Region) -> None:
        attribute = Attribute(POSITION, Kind.CHOICE, "distance", meaning=Meaning(minor=True))
        super().__init__(attribute, np.zeros((1, len(contents.ids)), np.uint8))
        self._contents, self._region = contents, region

    @classmethod
    def read(cls, table: Table, name: str, schema: ColumnSchema) -> Self:
        """Raise TypeError, since positions come from a catalog's coordinates."""
        raise TypeError("Positions are made from a catalog's coordinates, not read from a column.")

    @cached_property
    def streets(self) -> Streets:
        """The streets that items are on."""
        details = self._contents.details.values()
        return Streets(c for c in details if c.attribute.meaning.topic == "address")

    def rows_at(self, vicinity: Vicinity) -> list[int]:
        """Return the items that are the vicinity's landmark, or are on it."""
        match vicinity.landmark:
            case "item":
                row = self._contents.ids.find(vicinity.key)
                return [] if row is None else [row]
            case "name":
                names = self._contents.names.unpack()
                return [row for row, name in enumerate(names) if name == vicinity.key]
            case "street" if street := self.streets.find(vicinity.key):
                return street.rows
        return []

    def canonical_value(self, value: Value) -> Value | None:
        """Return a vicinity's usual spelling, or None if its landmark cannot be placed."""
        vicinity = Vicinity.parse(value)
        return str(vicinity) if vicinity and len(self._origins(vicinity)) else None

    def metres(self, values: Sequence[Value], rows: Rows) -> Floats:
        """Return each row's distance from the nearest landmark, or NaN where it is unknown."""
        origins = [self._origins(own) for own in filter(None, map(Vicinity.parse, values))]
        if self._region.points is None or not origins:
            return np.full(len(rows), np.nan)
        return 1000 * kilometres_to_nearest(self._region.points[rows], np.concatenate(origins))

    def has_any(self, values: Sequence[Value], rows: Rows) -> Mask:
        """Return for each row whether it lies in one of the vicinities."""
        found = np.zeros(len(rows), np.bool_)
        for vicinity in filter(None, map(Vicinity.parse, values)):
            found |= self._metres_to_others(vicinity, rows) <= (vicinity.metres or math.inf)
        return found

    def widen_to_nearest(self, wish: Selection, rows: Rows) -> Selection | None:
        """Extend a vicinity to a round distance that reaches the nearest of the rows."""
        vicinity = Vicinity.parse(wish.any_of[0]) if len(wish.any_of) == 1 else None
        if vicinity is None or np.isnan(metres := self._metres_to_others(vicinity, rows)).all():
            return None
        nearest = max(float(np.nanmin(metres)), 1)
        step = max(10 ** (math.floor(math.log10(nearest)) - 1), 100)
        return Selection((str(vicinity._replace(metres=math.ceil(nearest / step) * step)),))

    def heights(self, rows: Rows) -> Floats:
        """Return NaN for every row, since a distance depends on the landmark."""
        return np.full(len(rows), np.nan)

    def _metres_to_others(self, vicinity: Vicinity, rows: Rows) -> Floats:
        """Return the distances, with NaN for the landmark: an item is not near itself."""
        metres = self.metres([str(vicinity)], rows)
        if vicinity.landmark in ("item", "name"):
            metres[np.isin(rows, self.rows_at(vicinity))] = np.nan
        return metres

    def _origins(self, vicinity: Vicinity) -> Floats:
        if (points := self._region.points) is None:
            return np.zeros((0, 2))
        origins = np.array([vicinity.point]) if vicinity.point else points[self.rows_at(vicinity)]
        known: Floats = origins[~np.isnan(origins[:, 0])]
        return known
