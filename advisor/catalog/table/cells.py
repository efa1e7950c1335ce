"""`Table` and `Cells`: named columns of text, as the table reader returns them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from advisor.catalog.quantities.amounts import decimal_mark, read_amounts

_ENOUGH_FOR_A_MARK = 3_000  # texts


@dataclass(frozen=True)
class Cells:
    """A column as its distinct texts, and for each row the position of its text."""

    texts: list[str]
    codes: NDArray[np.int32]

    def by_row(self) -> list[str]:
        """Return each row's text."""
        rows: list[str] = np.array(self.texts, dtype=object)[self.codes].tolist()
        return rows

    def holds(self, text: str) -> NDArray[np.bool_]:
        """Return for each row whether its cell is this text."""
        code = self.texts.index(text) if text in self.texts else -1
        found: NDArray[np.bool_] = self.codes == code
        return found

    def counts(self) -> list[int]:
        """Count the rows that have each text."""
        rows: list[int] = np.bincount(self.codes, minlength=len(self.texts)).tolist()
        return rows

    def replace_texts(self, texts: Sequence[str]) -> "Cells":
        """Return a copy with each text replaced by the one at its position. Equal ones merge."""
        known = defaultdict[str, int](count().__next__)
        merged = np.fromiter(map(known.__getitem__, texts), np.int32, len(texts))
        return Cells(list(known), merged[self.codes])

    def only(self, rows: NDArray[np.bool_]) -> "Cells":
        """Return the column of the rows that a mask selects, without the texts that they lack."""
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return Cells(list(map(self.texts.__getitem__, used.tolist())), codes.astype(np.int32))


@dataclass(frozen=True)
class RepeatedHeader:
    """A header that an earlier column has too. Columns are counted from 1."""

    header: str
    first: int
    later: int
    renamed: str


@dataclass(frozen=True)
class Table:
    """Named columns of text, with what is known about the file that they came from."""

    name: str
    columns: dict[str, Cells]
    separator: str = ""  # of a delimited text file; other formats have none
    credit: str = ""  # that the data's licence asks to be shown
    unit: str = "record"  # what the file is counted in: lines, rows or records
    places: NDArray[np.int32] | None = field(default=None, repr=False)  # each row's, in that unit
    encoding: str = ""  # that a text file was read in; other formats have none
    skipped: tuple[int, ...] = ()  # the places of rows left out for their number of cells
    repeats: tuple[RepeatedHeader, ...] = ()
    notes: tuple[str, ...] = ()  # what else was left out, as sentences for the user

    @cached_property
    def decimal_marks(self) -> set[str]:
        """The marks that start the decimals in the columns of numbers."""
        samples = (cells.texts[:_ENOUGH_FOR_A_MARK] for cells in self.columns.values())
        numeric = ([text for text in texts if any(map(str.isdigit, text))] for texts in samples)
        return {decimal_mark(texts) for texts in numeric if read_amounts(texts)} - {""}

    def place_of(self, row: int) -> str:
        """Say where a row is in the file, for a message: "line 12"."""
        return f"{self.unit} {row + 1 if self.places is None else self.places[row]}"

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())).codes)
