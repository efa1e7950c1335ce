"""The kind `list`: any number of values in a cell."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from advisor.catalog.arrays import Codes, Floats, Mask, Rows
from advisor.catalog.attribute import Attribute, Value, value_key
from advisor.catalog.cells.text import split_list
from advisor.catalog.kinds.coding import check_synonyms, filled_texts, usual_spellings
from advisor.catalog.kinds.column import Column, Packed
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Table

MOST_SLOTS = 64
_NO_OVERFLOW = np.empty((2, 0), np.int32)


class ListColumn(Column):
    """A column with any number of values in each cell.

    A cell's first values fill the slots of `cells`. The rest are in `overflow`, as a row of item
    rows above a row of codes, so that one very long cell does not take room in every other.
    """

    holds_several = True

    def __init__(
        self, attribute: Attribute, cells: Codes, overflow: np.ndarray = _NO_OVERFLOW
    ) -> None:
        super().__init__(attribute, cells)
        self._overflow = overflow

    @classmethod
    def read(cls, table: Table, name: str, schema: ColumnSchema) -> Self:
        """Read a column, splitting each cell at the schema's separator."""
        cells = table.columns[name]
        lists = [split_list(text, schema.separator) for text in filled_texts(cells, schema)]
        spellings = usual_spellings(lists, cells)
        code_of = {key: code for code, key in enumerate(sorted(spellings))}
        check_synonyms(name, schema, code_of)
        by_spelling = {value: code_of[value_key(value)] for value in set().union(*lists)}
        coded = [list(dict.fromkeys(map(by_spelling.__getitem__, cell))) for cell in lists]
        width, blank = min(max(1, *map(len, coded)), MOST_SLOTS), len(code_of)
        padded = [cell[:width] + [blank] * (width - len(cell)) for cell in coded]
        slots = np.array(padded, np.min_scalar_type(blank)).T.take(cells.codes, axis=1)
        long_rows = np.flatnonzero(np.array([len(cell) > width for cell in coded])[cells.codes])
        rest = [(row, code) for row in long_rows for code in coded[cells.codes[row]][width:]]
        attribute = replace(
            schema.attribute(name), values=tuple(map(spellings.__getitem__, code_of))
        )
        return cls(attribute, slots, np.array(rest, np.int32).reshape(-1, 2).T)

    def pack(self) -> Packed:
        """Serialise the column with its overflow."""
        coding, data = super().pack()
        return coding | {"overflow": self._overflow.tolist()}, data

    @classmethod
    def unpack(cls, attribute: Attribute, packed: Packed, items: int) -> Self:
        """Rebuild the column with its overflow."""
        column = super().unpack(attribute, packed, items)
        column._overflow = np.array(packed[0].get("overflow", _NO_OVERFLOW), np.int32)
        return column

    def codes_at(self, row: int) -> list[int]:
        """Return the codes of a row's values, with those in the overflow."""
        owners, codes = self._overflow
        rest: list[int] = codes[owners == row].tolist() if len(codes) else []
        return super().codes_at(row) + rest

    def value_at(self, row: int) -> list[Value] | None:
        """Return a row's values as a list, or None for a blank."""
        return self.values_at(row) or None

    def has_codes(self, codes: Sequence[int], rows: Rows) -> Mask:
        """Return for each row whether a slot or the overflow has one of the codes."""
        found = super().has_codes(codes, rows)
        if self._overflow.size:
            owners, rest = self._overflow
            found |= np.isin(rows, owners[np.isin(rest, codes)])
        return found

    def highest(self, by_value: Floats, rows: Rows) -> Floats:
        """Return each row's highest score, in the slots or the overflow."""
        highest = super().highest(by_value, rows)
        if self._overflow.size:
            owners, codes = self._overflow[:, np.isin(self._overflow[0], rows)]
            np.maximum.at(highest, rows.searchsorted(owners), by_value[codes])
        return highest

    def _count(self, rows: Rows) -> Rows:
        counts = super()._count(rows)
        if self._overflow.size:
            owners, codes = self._overflow
            counts += np.bincount(codes[np.isin(owners, rows)], minlength=self.size)
        return counts

    def similarity_to(self, reference: int, rows: Rows) -> Floats:
        """Return the Jaccard similarity of each row's values to those of the `reference` row."""
        codes, cells = self.codes_at(reference), self.cells_of(rows)
        shared = np.isin(cells, codes).sum(axis=0)
        return np.asarray(shared / (len(codes) + (cells != self.size).sum(axis=0) - shared))
