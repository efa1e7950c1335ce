"""The table reader."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from advisor.errors import AdvisorError

_ROWS_AT_ONCE = 500


@dataclass(frozen=True)
class Cells:
    """A column as its distinct texts, and for each row the position of its text."""

    texts: list[str]
    codes: NDArray[np.int32]

    def by_row(self) -> list[str]:
        rows: list[str] = np.array(self.texts, dtype=object)[self.codes].tolist()
        return rows


@dataclass(frozen=True)
class Table:
    name: str
    columns: dict[str, Cells]
    separator: str = ""  # of a delimited text file; other formats have none
    credit: str = ""  # that the data's licence asks to be shown

    def place_of(self, row: int) -> str:
        """Where a row is in the file, for a message: "line 12"."""
        return f"line {row + 2}"

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())).codes)


def table_from_records(records: Iterable[Mapping[str, object]], name: str) -> Table:
    listed = list(records)
    header = list(dict.fromkeys(key for record in listed for key in record))
    return _gather(
        name, header, ([str(record.get(key, "")) for key in header] for record in listed)
    )


def read_table(path: Path, *, encoding: str = "", part: str = "") -> Table:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise AdvisorError(f"Cannot read {path}: {error}. Give a CSV file in UTF-8.") from error
    rows = filter(any, csv.reader(io.StringIO(text, newline="")))
    return _gather(path.name, next(rows, []), rows)


def _gather(name: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    seen = [defaultdict[str, int](count().__next__) for _ in header]
    codes: list[list[int]] = [[] for _ in header]
    rows = iter(rows)
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        if set(map(len, batch)) != {len(header)}:
            raise AdvisorError(f"{name} has a row without {len(header)} cells. Mend that row.")
        for known, column, cells in zip(seen, codes, zip(*batch, strict=True), strict=True):
            column.extend(map(known.__getitem__, cells))
    if not codes or not codes[0]:
        raise AdvisorError(f"{name} has no rows. It needs a header and then a row for each item.")
    columns = [
        Cells(list(map(str.strip, known)), np.array(column, np.int32))
        for known, column in zip(seen, codes, strict=True)
    ]
    return Table(name, dict(zip(map(str.strip, header), columns, strict=True)))
