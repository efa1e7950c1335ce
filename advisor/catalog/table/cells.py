"""What the reader returns."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Cells:
    """A column as its distinct texts, and for each row the position of its text."""

    texts: list[str]
    codes: NDArray[np.int32]

    def by_row(self) -> list[str]:
        rows: list[str] = np.array(self.texts, dtype=object)[self.codes].tolist()
        return rows

    def holds(self, text: str) -> NDArray[np.bool_]:
        """For each row, whether its cell is this text."""
        found: NDArray[np.bool_] = self.codes == (
            self.texts.index(text) if text in self.texts else -1
        )
        return found

    def only(self, rows: NDArray[np.bool_]) -> "Cells":
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return Cells(list(map(self.texts.__getitem__, used.tolist())), codes.astype(np.int32))


@dataclass(frozen=True)
class Table:
    name: str
    columns: dict[str, Cells]
    separator: str = ""  # of a delimited text file; other formats have none
    credit: str = ""  # that the data's licence asks to be shown
    unit: str = "record"  # what the file is counted in: lines, rows or records
    places: NDArray[np.int32] | None = field(default=None, repr=False)  # each row's, in that unit

    def place_of(self, row: int) -> str:
        """Where a row is in the file, for a message: "line 12"."""
        return f"{self.unit} {row + 1 if self.places is None else self.places[row]}"

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())).codes)
