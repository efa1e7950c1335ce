"""The base class of the columns that can be constrained."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from advisor.catalog.arrays import Codes, Floats, Mask, Rows
from advisor.catalog.attribute import Attribute, Value, value_key
from advisor.catalog.geography.region import Region
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Table

Packed = tuple[dict[str, Any], bytes]  # plain JSON, and the arrays


class Selection(NamedTuple):
    """Some of a column's values, or an inclusive range of its numbers."""

    any_of: tuple[Value, ...] = ()
    min: float | None = None
    max: float | None = None


class Column(ABC):
    """A column that can be constrained, with its cells as small integer codes.

    `cells[slot, row]` is the position of a value in `values`, or `size` for a blank. Only a list
    has more than one slot. The methods suit values that have no order, and a kind overrides what
    differs.
    """

    is_graded: ClassVar[bool] = False  # values can be higher or lower
    is_numeric: ClassVar[bool] = False  # a constraint can have a min and a max
    holds_several: ClassVar[bool] = False  # values in one cell
    has_words: ClassVar[bool] = True  # its values can be said, and searched for
    is_situational: ClassVar[bool] = False  # constraints on it show no lasting preference

    def __init__(self, attribute: Attribute, cells: Codes) -> None:
        self.attribute = attribute
        self.cells = cells
        self.values: tuple[Value, ...] = attribute.values
        self.size = len(self.values)

    @classmethod
    @abstractmethod
    def read(cls, table: Table, name: str, schema: ColumnSchema) -> Self:
        """Read the table's column of this name, as the schema says."""

    def pack(self) -> Packed:
        """Serialise the column for a store."""
        values, ranks = self.attribute.values, self.attribute.ranks
        coding = {"values": values, "ranks": ranks, "type": self.cells.dtype.str}
        return coding, self.cells.tobytes()

    @classmethod
    def unpack(cls, attribute: Attribute, packed: Packed, items: int) -> Self:
        """Rebuild a column from what `pack` returned."""
        coding, data = packed
        attribute = replace(attribute, values=tuple(coding["values"]), ranks=tuple(coding["ranks"]))
        cells: Codes = np.frombuffer(data, np.dtype(coding["type"]))
        return cls(attribute, cells.reshape(-1, items))

    def within(self, region: Region) -> Self:
        """Return the column as it applies in a region. Only opening hours depend on one."""
        return self

    @cached_property
    def _codes(self) -> dict[Value, int]:
        return {
            spelling: code
            for code, value in enumerate(self.values)
            for spelling in (value, value_key(str(value)))
        }

    def code(self, value: Value) -> int | None:
        """Return the code of a value, in any case, or None if the column lacks it."""
        code = self._codes.get(value)
        return self._codes.get(value_key(str(value))) if code is None else code

    def canonical_value(self, value: Value) -> Value | None:
        """Return a value as the catalog spells it, or None if the column lacks it."""
        code = self.code(value)
        return None if code is None else self.values[code]

    def codes_at(self, row: int) -> list[int]:
        """Return the codes of a row's values. A blank cell has none."""
        return [code for code in self.cells[:, row].tolist() if code != self.size]

    def values_at(self, row: int) -> list[Value]:
        """Return a row's values. A blank cell has none."""
        return [self.values[code] for code in self.codes_at(row)]

    def value_at(self, row: int) -> Value | list[Value] | None:
        """Return a row's cell as `Item.values` gives it."""
        return next(iter(self.values_at(row)), None)

    def cells_of(self, rows: Rows) -> Codes:
        """Return the cells of some rows, which must be in ascending order."""
        return self.cells if len(rows) == self.cells.shape[1] else self.cells.take(rows, axis=1)

    def has_any(self, values: Sequence[Value], rows: Rows) -> Mask:
        """Return for each row whether it has one of the values."""
        codes = [code for value in values if (code := self.code(value)) is not None]
        return self.has_codes(codes, rows)

    def has_codes(self, codes: Sequence[int], rows: Rows) -> Mask:
        """Return for each row whether it has one of the codes."""
        cells = self.cells_of(rows)
        found: Mask
        if len(codes) == 1:
            found = cells == codes[0]
        else:
            wanted = np.zeros(self.size + 1, np.bool_)
            wanted[list(codes)] = True
            found = wanted.take(cells)
        return np.asarray(found[0] if len(found) == 1 else found.any(axis=0))

    def counts(self, rows: Rows) -> Rows:
        """Count how many of the rows have each value."""
        return self.totals if len(rows) == self.cells.shape[1] else self._count(rows)

    @cached_property
    def totals(self) -> Rows:
        """How many items have each value."""
        return self._count(np.arange(self.cells.shape[1]))

    def commonest_codes(self, most: int | None = None) -> list[int]:
        """Return the values' codes, commonest first, up to `most` of them."""
        codes: list[int] = (-self.totals).argsort(kind="stable")[:most].tolist()
        return codes

    def _count(self, rows: Rows) -> Rows:
        return np.bincount(self.cells_of(rows).ravel(), minlength=self.size + 1)[:-1]

    def highest(self, by_value: Floats, rows: Rows) -> Floats:
        """Return for each row the highest of its values' scores in `by_value`, or 0 for a blank."""
        by_slot: Floats = np.concatenate((by_value, (0.0,))).take(self.cells_of(rows))
        return np.asarray(by_slot[0] if len(by_slot) == 1 else by_slot.max(axis=0))

    def similarity_to(self, reference: int, rows: Rows) -> Floats:
        """Return how similar each row's cell is to that of the `reference` row, from 0 to 1."""
        return self.has_codes(self.codes_at(reference), rows).astype(np.float64)

    def heights(self, rows: Rows) -> Floats:
        """Return each row's height: its number, or its rank on the scale. A blank is NaN."""
        heights: Floats = np.array([*self.attribute.ranks, np.nan]).take(self.cells[0].take(rows))
        return heights

    def values_beyond(self, height: float, *, upwards: bool) -> Selection | None:
        """Select the values above or below a height, or return None if there are none."""
        return None

    def widen_to_nearest(self, wish: Selection, rows: Rows) -> Selection | None:
        """Widen a selection just enough to take in the nearest of the rows.

        Return None if the kind has no order, or if the result would rule nothing out.
        """
        return None

    def selection_of(self, code: int) -> Selection:
        """Select the value, or the band of numbers, that has a code."""
        return Selection((self.values[code],))

    def likely_answers(self, rows: Rows, liking: Floats, most: int) -> list[Selection]:
        """Suggest values that many rows have and the user likes. Graded ones are in their order."""
        appeal = self.counts(rows) * liking
        codes = [c for c in (-appeal).argsort(kind="stable")[:most].tolist() if appeal.item(c)]
        return list(map(self.selection_of, sorted(codes) if self.is_graded else codes))

    def summarize_values(self, count: int, longest: int) -> dict[str, Any]:
        """Return the `count` commonest values, without any of over `longest` characters.

        A graded column gives about three times as many, from low to high.
        """
        if self.is_graded:
            codes = sorted(self.commonest_codes(3 * count + 2))
        else:
            codes = self.commonest_codes(count)
        values = [str(self.values[code]) for code in codes]
        shown = [value for value in values if len(value) <= longest]
        return {"values": shown, "other_values": self.size - len(shown)}

    def documents(self) -> list[str]:
        """Return the texts that a search by word looks through."""
        return list(self.attribute.values)

    def scores_by_row(self, documents: Rows, scores: Floats) -> tuple[Rows, Floats]:
        """Return the rows that have some of the `documents`, and each row's best score."""
        by_value = np.zeros(self.size)
        by_value[documents] = scores
        by_row = self.highest(by_value, np.arange(self.cells.shape[1]))
        rows = np.flatnonzero(by_row)
        return rows, by_row[rows]


def extend_range(low: float, high: float, heights: Floats) -> tuple[float, float] | None:
    """Move one end of a range out to the nearest of the heights. Return None if all are blank."""
    gaps = np.maximum(low - heights, heights - high)
    if np.isnan(gaps).all():
        return None
    nearest = heights.item(np.nanargmin(gaps))
    return min(low, nearest), max(high, nearest)
