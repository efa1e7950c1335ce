"""Building a `Table` of clean columns, which is the last step for every format."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice

import numpy as np
from numpy.typing import NDArray

from advisor.catalog.table import limits
from advisor.catalog.table.cells import Cells, Table
from advisor.catalog.table.column_names import named_columns
from advisor.catalog.table.values import clean, clean_all
from advisor.errors import AdvisorError

ROWS_AT_ONCE = 500  # few enough to stay in the processor's cache

Row = Sequence[str]
Batch = tuple[Sequence[int], Sequence[Row]]  # where each row is in the file, and the rows


def in_batches(rows: Iterable[Row]) -> Iterator[Batch]:
    """Yield rows in batches, numbered from 1."""
    rows, first = iter(rows), 1
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        yield range(first, first + len(batch)), batch
        first += len(batch)


def table_from_batches(
    name: str, header: Row, batches: Iterable[Batch], unit: str = "record"
) -> Table:
    """Build a table from batches of rows that are each as wide as the header."""
    limits.check_shape(name, 0, len(header))
    seen = [defaultdict[str, int](count().__next__) for _ in header]
    codes = [array("i") for _ in header]  # half the size of lists
    places: list[int] = []
    for numbers, rows in batches:
        places.extend(numbers)
        limits.check_shape(name, len(places), len(header))
        for known, column, cells in zip(seen, codes, zip(*rows, strict=True), strict=False):
            column.fromlist(list(map(known.__getitem__, cells)))
    columns = [Cells(list(seen.pop(0)), np.array(codes.pop(0), np.int32)) for _ in header]
    return table_from_columns(name, header, columns, np.array(places, np.int32), unit)


def table_from_columns(
    name: str, header: Row, columns: list[Cells], places: NDArray[np.int32], unit: str = "record"
) -> Table:
    """Build a table from columns: clean and name them, and drop empty rows and columns."""
    header = list(map(clean, header))
    for cells in columns:
        if max(map(len, cells.texts), default=0) > limits.MAX_CELL_LENGTH:
            row = cells.holds(max(cells.texts, key=len)).argmax()
            raise limits.long_cell_error(name, f"{unit} {places[row]}")
    if max(map(len, header), default=0) > limits.MAX_CELL_LENGTH:
        raise limits.long_cell_error(name, "the header")
    columns = list(map(_clean_cells, columns))
    is_dropped = _rows_equal_to([""] * len(header), columns, len(places))
    if unit != "record" and len(header) > 1:  # files joined end to end repeat their header
        is_dropped |= _rows_equal_to(header, columns, len(places))
    if is_dropped.all():
        raise AdvisorError(f"{name} has no rows. It needs a header and then a row for each item.")
    if is_dropped.any():
        columns, places = [cells.only(~is_dropped) for cells in columns], places[~is_dropped]
    named, repeats = named_columns(header, columns)
    return Table(name, named, unit=unit, places=places, repeats=repeats)


def _clean_cells(cells: Cells) -> Cells:
    texts = clean_all(cells.texts)
    return cells if texts == cells.texts else cells.replace_texts(texts)


def _rows_equal_to(row: Row, columns: list[Cells], size: int) -> NDArray[np.bool_]:
    equal = np.ones(size, np.bool_)
    for text, cells in zip(row, columns, strict=True):
        if equal.any():
            equal &= cells.holds(text)
    return equal
