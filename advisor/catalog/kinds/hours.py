"""The kind `hours`: when an item is open."""

import re
from collections.abc import Sequence
from copy import copy
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from advisor.catalog.arrays import Codes, Mask, Rows
from advisor.catalog.attribute import Attribute, Value
from advisor.catalog.geography.region import Region
from advisor.catalog.hours import Period, osm_hours
from advisor.catalog.hours.period import MINUTE
from advisor.catalog.kinds.coding import filled_texts
from advisor.catalog.kinds.column import Column, Packed
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Cells, Table

if TYPE_CHECKING:
    from opening_hours import OpeningHours

OPEN, CLOSED, UNKNOWN = 1, 0, -1
_DEPENDS_ON_PLACE = re.compile("PH|SH|sunrise|sunset|dawn|dusk")
_PERIODS_KEPT = 64


class HoursColumn(Column):
    """A column of opening hours, whose `values` are the cells as written.

    The values of a constraint on it are spellings of a `Period` in which to be open.
    """

    has_words = False
    is_situational = True

    def __init__(self, attribute: Attribute, cells: Codes, texts: Sequence[str]) -> None:
        super().__init__(attribute, cells)
        self.values, self.size = tuple(texts), len(texts)
        self.region = Region()
        self._states: dict[Period, Rows] = {}

    @classmethod
    def read(cls, table: Table, name: str, schema: ColumnSchema) -> Self:
        """Read a column of hours. The cells are parsed only when first needed."""
        return cls.from_cells(table.columns[name], name, schema)

    @classmethod
    def from_cells(cls, cells: Cells, name: str, schema: ColumnSchema) -> Self:
        """Build the column from cells that need be in no table."""
        texts = filled_texts(cells, schema)
        code_of = {text: code for code, text in enumerate(sorted(set(texts) - {""}))}
        codes = [code_of.get(text, len(code_of)) for text in texts]
        coded = np.array([codes], np.min_scalar_type(len(code_of))).take(cells.codes, axis=1)
        return cls(schema.attribute(name), coded, list(code_of))

    def pack(self) -> Packed:
        """Serialise the column with its cells as written."""
        return {"values": self.values, "type": self.cells.dtype.str}, self.cells.tobytes()

    @classmethod
    def unpack(cls, attribute: Attribute, packed: Packed, items: int) -> Self:
        """Rebuild the column, without a region."""
        coding, data = packed
        cells: Codes = np.frombuffer(data, np.dtype(coding["type"]))
        return cls(attribute, cells.reshape(1, items), coding["values"])

    def within(self, region: Region) -> Self:
        """Return a copy that knows the holidays and sunsets of a region."""
        column = copy(self)
        column.region = region
        return column

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the parsed schedules, which cannot be pickled."""
        return {k: v for k, v in vars(self).items() if k != "_schedules"} | {"_states": {}}

    def canonical_value(self, value: Value) -> Value | None:
        """Return the usual spelling of a period, or of a cell as written."""
        period = Period.parse(value)
        return super().canonical_value(value) if period is None else str(period)

    def has_any(self, values: Sequence[Value], rows: Rows) -> Mask:
        """Return for each row whether it is open in one of the periods."""
        found = super().has_any(values, rows)  # a cell as written matches itself
        for period in filter(None, map(Period.parse, values)):
            found |= self.states(period, rows) == OPEN
        return found

    def states(self, period: Period, rows: Rows) -> Rows:
        """Return OPEN for each row that is open at any time in a period, else UNKNOWN or CLOSED."""
        if (states := self._states.get(period)) is None:
            states = np.array([*(_state(s, period) for s in self._schedules), UNKNOWN], np.int8)
            kept = self._states if len(self._states) < _PERIODS_KEPT else {}
            self._states = {**kept, period: states}
        return np.asarray(states.take(self.cells[0].take(rows)))

    def openings(self, row: int, period: Period) -> list[Period]:
        """Return the parts of a period in which an item is known to be open."""
        schedules = [self._schedules[code] for code in self.codes_at(row)]
        return [own for s in schedules if s for own, state in _spans(s, period) if state == OPEN]

    @cached_property
    def _schedules(self) -> list["OpeningHours | None"]:
        return [self._schedule(osm_hours(str(text))) for text in self.values]

    def _schedule(self, hours: str | None) -> "OpeningHours | None":
        from opening_hours import OpeningHours

        if hours is None:
            return None
        if not _DEPENDS_ON_PLACE.search(hours):  # spares loading the library's maps
            return OpeningHours(hours)
        return OpeningHours(hours, self.region.zone, coords=self.region.centre)


def _state(schedule: "OpeningHours | None", period: Period) -> int:
    if schedule is None:
        return UNKNOWN
    states = {state for _, state in _spans(schedule, period)}
    return OPEN if OPEN in states else min(states, default=UNKNOWN)


def _spans(schedule: "OpeningHours", period: Period) -> list[tuple[Period, int]]:
    from opening_hours import State

    last = max(period.end, period.start + MINUTE)
    states = {State.OPEN: OPEN, State.CLOSED: CLOSED}
    return [
        (Period(_without_zone(start), _without_zone(end or last)), states.get(state, UNKNOWN))
        for start, end, state, _ in schedule.intervals(period.start, last)
    ]


def _without_zone(time: datetime) -> datetime:
    return time.replace(tzinfo=None)
