"""The kind `number`: amounts in one unit."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from advisor.catalog.arrays import Floats, Mask, Rows
from advisor.catalog.attribute import Attribute, Value
from advisor.catalog.kinds.coding import bad_cell_error, filled_texts
from advisor.catalog.kinds.column import Column, Packed, Selection, extend_range
from advisor.catalog.quantities import read_in_unit
from advisor.catalog.quantities.amounts import read_amounts
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Table

MOST_BANDS = 10
_QUANTILES = 5  # the bands of a column that has more than `MOST_BANDS` distinct numbers
_FEW_NUMBERS = 4


class NumberColumn(Column):
    """A column of numbers: exact ones to filter by, and coded bands to learn preferences over.

    `values` holds each band's lowest number. Few distinct numbers are each a band of their own.
    """

    is_graded = True
    is_numeric = True
    has_words = False

    def __init__(self, attribute: Attribute, numbers: Floats) -> None:
        self.numbers = numbers
        known = np.sort(numbers[~np.isnan(numbers)])
        self.distinct = known[np.diff(known, prepend=-np.inf) > 0]
        self.lows = self.distinct
        if len(self.distinct) > MOST_BANDS:
            self.lows = np.unique(known[np.arange(_QUANTILES) * len(known) // _QUANTILES])
        cells = np.where(
            np.isnan(numbers), len(self.lows), self.lows.searchsorted(numbers, "right") - 1
        )
        super().__init__(attribute, cells.astype(np.uint8)[np.newaxis])
        self.values = tuple(map(plain_number, self.lows.tolist()))
        self.size = len(self.values)

    @classmethod
    def read(cls, table: Table, name: str, schema: ColumnSchema) -> Self:
        """Read a column in the schema's unit, and refuse a cell that is no such number."""
        cells = table.columns[name]
        texts = filled_texts(cells, schema)
        parsed = read_in_unit(texts, cells.counts(), schema.decimal, schema.unit)
        if parsed.odd or not any(texts):
            at = next(iter(parsed.odd), 0)
            raise bad_cell_error(table, name, at, "is not a number in the column's one unit")
        return cls(schema.attribute(name), np.array(parsed.numbers)[cells.codes])

    def pack(self) -> Packed:
        """Serialise the exact numbers."""
        return {"type": self.numbers.dtype.str}, self.numbers.tobytes()

    @classmethod
    def unpack(cls, attribute: Attribute, packed: Packed, items: int) -> Self:
        """Rebuild the column, and its bands, from the exact numbers."""
        coding, data = packed
        return cls(attribute, np.frombuffer(data, coding["type"]).reshape(items))

    @cached_property
    def usual_range(self) -> tuple[float, float]:
        """The range that holds all but the most extreme numbers."""
        low, high = np.nanquantile(self.numbers, [0.03, 0.97]).tolist()
        return low, high

    def code(self, value: Value) -> int | None:
        """Return the code of a number's band, or None if the value is no number."""
        try:
            return max(int(self.lows.searchsorted(float(value), "right")) - 1, 0)
        except ValueError:
            return None

    def canonical_value(self, value: Value) -> Value | None:
        """Return the value as a plain number, or None if it is no amount."""
        if not isinstance(value, str):
            return plain_number(value)
        amounts = read_amounts([value])
        return plain_number(amounts.numbers[0]) if amounts else None

    def values_at(self, row: int) -> list[Value]:
        """Return a row's exact number in a list, which is empty for a blank."""
        number = self.numbers.item(row)
        return [] if math.isnan(number) else [plain_number(number)]

    def has_any(self, values: Sequence[Value], rows: Rows) -> Mask:
        """Return for each row whether its number is exactly one of the values."""
        return np.isin(self.heights(rows), values)

    def similarity_to(self, reference: int, rows: Rows) -> Floats:
        """Return a similarity that falls with the number of bands between two rows."""
        distance = abs(np.arange(self.size) - self.codes_at(reference)[0]) / max(self.size - 1, 1)
        return self.highest(1 - distance, rows)

    def heights(self, rows: Rows) -> Floats:
        """Return each row's number, or NaN for a blank."""
        return self.numbers.take(rows)

    def values_beyond(self, height: float, *, upwards: bool) -> Selection | None:
        """Select the range from the next higher or lower number onwards."""
        further = self.distinct[self.distinct > height if upwards else self.distinct < height]
        if not len(further):
            return None
        return _range(further[0], math.inf) if upwards else _range(-math.inf, further[-1])

    def widen_to_nearest(self, wish: Selection, rows: Rows) -> Selection | None:
        """Extend a range to the nearest of the rows' numbers."""
        numbers = [float(number) for number in wish.any_of]
        low = min(numbers, default=-math.inf) if wish.min is None else wish.min
        high = max(numbers, default=math.inf) if wish.max is None else wish.max
        if not (ends := extend_range(low, high, self.heights(rows))):
            return None
        covers_all = ends[0] <= self.distinct[0] and self.distinct[-1] <= ends[1]
        return None if covers_all else _range(*ends)

    def selection_of(self, code: int) -> Selection:
        """Select a band as a range, or as one number if each number has its own band."""
        if self.size == len(self.distinct):
            return super().selection_of(code)
        next_band = self.distinct.searchsorted(self.lows[code + 1]) if code + 1 < self.size else 0
        return _range(self.lows[code], self.distinct[next_band - 1])

    def likely_answers(self, rows: Rows, liking: Floats, most: int) -> list[Selection]:
        """Suggest up to three ranges that share the rows about evenly, or a few numbers."""
        numbers = self.heights(rows)
        numbers = np.sort(numbers[~np.isnan(numbers)])
        distinct, count = np.unique(numbers), len(numbers)
        if len(distinct) <= _FEW_NUMBERS:
            return [Selection((plain_number(number),)) for number in distinct.tolist()]
        if self.attribute.meaning.better == "more":
            floors = np.unique(numbers[[count // 3, 2 * count // 3, 9 * count // 10]])
            return [_range(floor, math.inf) for floor in floors.tolist()]
        thirds = numbers[[count // 3, 2 * count // 3]]
        if thirds[0] == thirds[1]:
            thirds = distinct[[len(distinct) // 3, 2 * len(distinct) // 3]]
        decimals = -math.floor(math.log10((thirds[1] - thirds[0]) / 2))
        low, high = (round(third, decimals) for third in thirds.tolist())
        return [_range(-math.inf, low), _range(low, high), _range(high, math.inf)]

    def summarize_values(self, count: int, longest: int) -> dict[str, Any]:
        """Return the quartiles, with the lowest and the highest number."""
        quartiles = np.nanquantile(self.numbers, [0, 0.25, 0.5, 0.75, 1], method="nearest")
        return {"quartiles": [plain_number(round(number, 3)) for number in quartiles.tolist()]}


def plain_number(number: float) -> int | float:
    """Return a whole number as an int, so that it prints as 4 and not as 4.0."""
    return int(number) if float(number).is_integer() else float(number)


def _range(low: float, high: float) -> Selection:
    low_end, high_end = (None if math.isinf(end) else plain_number(end) for end in (low, high))
    return Selection(min=low_end, max=high_end)
