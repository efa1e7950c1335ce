"""An attribute's cells for every item, as small integer codes."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from advisor.catalog.attribute import Attribute, Kind, Value, value_key

Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]
Codes = NDArray[np.unsignedinteger[Any]]

MOST_BANDS = 10


class Column:
    """`cells[slot, row]` is the code of a value, or `size` for a blank.

    A list column has as many slots as its longest cell has values; the other kinds have one.
    """

    def __init__(self, attribute: Attribute, cells: Codes) -> None:
        self.attribute = attribute
        self.cells = cells
        self.values: tuple[Value, ...] = attribute.values
        self.size = len(self.values)

    @cached_property
    def _codes(self) -> dict[Value, int]:
        codes: dict[Value, int] = {}
        if self.attribute.kind is Kind.YES_NO:
            codes |= {"no": 0, "false": 0, "yes": 1, "true": 1}
        for code, value in enumerate(self.values):
            codes[value] = codes[value_key(str(value))] = code
        return codes

    def code(self, value: Value) -> int | None:
        """The code of a value, in any case; None if the catalog lacks it."""
        code = self._codes.get(value)
        return self._codes.get(value_key(str(value))) if code is None else code

    def codes_at(self, row: int) -> list[int]:
        return [code for code in self.cells[:, row].tolist() if code != self.size]

    def values_at(self, row: int) -> list[Value]:
        return [self.values[code] for code in self.codes_at(row)]

    def cells_of(self, rows: Rows) -> Codes:
        """The cells of some rows, which are in ascending order."""
        return self.cells if len(rows) == self.cells.shape[1] else self.cells.take(rows, axis=1)

    def has_any(self, codes: list[int], rows: Rows) -> Mask:
        cells = self.cells_of(rows)
        found: Mask
        if len(codes) == 1:
            found = cells == codes[0]
        else:
            wanted = np.zeros(self.size + 1, np.bool_)
            wanted[codes] = True
            found = wanted.take(cells)
        return np.asarray(found[0] if len(found) == 1 else found.any(axis=0))

    def counts(self, rows: Rows) -> Rows:
        """How many of the rows have each value."""
        if len(rows) == self.cells.shape[1]:
            return self.totals
        return np.bincount(self.cells_of(rows).ravel(), minlength=self.size + 1)[:-1]

    @cached_property
    def totals(self) -> Rows:
        return np.bincount(self.cells.ravel(), minlength=self.size + 1)[:-1]

    def highest(self, by_value: Floats, rows: Rows) -> Floats:
        """For each row, the highest figure among its values; 0 for a blank."""
        figures: Floats = np.concatenate((by_value, (0.0,))).take(self.cells_of(rows))
        return np.asarray(figures[0] if len(figures) == 1 else figures.max(axis=0))

    def heights(self, rows: Rows) -> Floats:
        """Where each row stands on an ordered column's scale; NaN for a blank."""
        heights: Floats = np.array([*self.attribute.ranks, np.nan]).take(self.cells[0].take(rows))
        return heights


class NumberColumn(Column):
    """Exact numbers to filter by, and codes of bands to learn tastes over.

    `values` holds each band's lowest number. Few distinct numbers are each a band of their own.
    """

    def __init__(self, attribute: Attribute, numbers: Floats) -> None:
        self.numbers = numbers
        known = np.sort(numbers[~np.isnan(numbers)])
        self.distinct = known[np.diff(known, prepend=-np.inf) > 0]
        self.lows = self.distinct
        if len(self.distinct) > MOST_BANDS:
            self.lows = np.unique(known[np.arange(5) * len(known) // 5])
        cells = np.where(
            np.isnan(numbers), len(self.lows), self.lows.searchsorted(numbers, "right") - 1
        )
        super().__init__(attribute, cells.astype(np.uint8)[np.newaxis])
        self.values = tuple(map(plain_number, self.lows.tolist()))
        self.size = len(self.values)

    def code(self, value: Value) -> int | None:
        try:
            return max(int(self.lows.searchsorted(float(value), "right")) - 1, 0)
        except ValueError:
            return None

    def values_at(self, row: int) -> list[Value]:
        number = self.numbers.item(row)
        return [] if number != number else [plain_number(number)]

    def heights(self, rows: Rows) -> Floats:
        return self.numbers.take(rows)


def plain_number(number: float) -> int | float:
    """4 rather than 4.0."""
    return int(number) if float(number).is_integer() else float(number)
