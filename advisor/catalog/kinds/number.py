"""The kind `number`: amounts in one unit."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from advisor.catalog.amounts import read_amounts
from advisor.catalog.arrays import Floats, Mask, Rows
from advisor.catalog.attribute import Attribute, Value
from advisor.catalog.figures import read_in_unit
from advisor.catalog.kinds.coding import filled_texts, misfit
from advisor.catalog.kinds.column import Column, Packed, Selection, stretched
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Table

MOST_BANDS = 10
_QUANTILES = 5  # the bands of a column that has more than `MOST_BANDS` distinct numbers
_FEW_NUMBERS = 4


class NumberColumn(Column):
    """Exact numbers to filter by, and codes of bands to learn tastes over.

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
        cells = table.columns[name]
        texts = filled_texts(cells, schema)
        figures = read_in_unit(texts, cells.counts(), schema.decimal, schema.unit)
        if figures.odd or not any(texts):
            at = next(iter(figures.odd), 0)
            raise misfit(table, name, at, "is not a number in the column's one unit")
        return cls(schema.attribute(name), np.array(figures.numbers)[cells.codes])

    def pack(self) -> Packed:
        return {"type": self.numbers.dtype.str}, self.numbers.tobytes()

    @classmethod
    def unpack(cls, attribute: Attribute, packed: Packed, items: int) -> Self:
        coding, data = packed
        return cls(attribute, np.frombuffer(data, coding["type"]).reshape(items))

    @cached_property
    def usual_range(self) -> tuple[float, float]:
        """The range that holds all but the most extreme numbers."""
        low, high = np.nanquantile(self.numbers, [0.03, 0.97]).tolist()
        return low, high

    def code(self, value: Value) -> int | None:
        try:
            return max(int(self.lows.searchsorted(float(value), "right")) - 1, 0)
        except ValueError:
            return None

    def spelled(self, value: Value) -> Value | None:
        if not isinstance(value, str):
            return plain_number(value)
        amounts = read_amounts([value])
        return plain_number(amounts.numbers[0]) if amounts else None

    def values_at(self, row: int) -> list[Value]:
        number = self.numbers.item(row)
        return [] if math.isnan(number) else [plain_number(number)]

    def has_any(self, values: Sequence[Value], rows: Rows) -> Mask:
        return np.isin(self.heights(rows), values)

    def likeness(self, reference: int, rows: Rows) -> Floats:
        distance = abs(np.arange(self.size) - self.codes_at(reference)[0]) / max(self.size - 1, 1)
        return self.highest(1 - distance, rows)

    def heights(self, rows: Rows) -> Floats:
        return self.numbers.take(rows)

    def beyond(self, height: float, *, upwards: bool) -> Selection | None:
        further = self.distinct[self.distinct > height if upwards else self.distinct < height]
        if not len(further):
            return None
        return _range(further[0], math.inf) if upwards else _range(-math.inf, further[-1])

    def widened(self, wish: Selection, rows: Rows) -> Selection | None:
        numbers = [float(number) for number in wish.any_of]
        low = min(numbers, default=-math.inf) if wish.min is None else wish.min
        high = max(numbers, default=math.inf) if wish.max is None else wish.max
        if not (ends := stretched(low, high, self.heights(rows))):
            return None
        covers_all = ends[0] <= self.distinct[0] and self.distinct[-1] <= ends[1]
        return None if covers_all else _range(*ends)

    def selection_of(self, code: int) -> Selection:
        if self.size == len(self.distinct):
            return super().selection_of(code)
        next_band = self.distinct.searchsorted(self.lows[code + 1]) if code + 1 < self.size else 0
        return _range(self.lows[code], self.distinct[next_band - 1])

    def likely_answers(self, rows: Rows, liking: Floats, most: int) -> list[Selection]:
        """Up to three ranges with round ends that share the rows about evenly, or a few numbers."""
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
    """4 rather than 4.0."""
    return int(number) if float(number).is_integer() else float(number)


def _range(low: float, high: float) -> Selection:
    low_end, high_end = (None if math.isinf(end) else plain_number(end) for end in (low, high))
    return Selection(min=low_end, max=high_end)
