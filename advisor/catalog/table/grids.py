"""Rows as people lay them out, in a text file or a sheet: titles, a header, gaps, the items."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from advisor.catalog.table import limits
from advisor.catalog.table.building import Batch, Row, table_from_batches
from advisor.catalog.table.cells import Table
from advisor.catalog.table.header_row import (
    extent,
    find_header,
    is_total_row,
    is_units_row,
    looks_like_data,
    unit_of,
)
from advisor.errors import AdvisorError

SAMPLE_ROWS = 100
_MOST_RAGGED = 100
_ROWS_FOR_A_RAGGED_ONE = 500


def table_from_grid(
    name: str,
    batches: Iterator[Batch],
    unit: str,
    headerless: Sequence[str] = (),
    *,
    lenient: bool = False,
) -> Table:
    """Read the table below the header. If `lenient`, a rare row of another width is left out."""
    numbers, rows = _first_rows(name, batches)
    at = find_header(numbers[:SAMPLE_ROWS], rows[:SAMPLE_ROWS])
    header, below = rows[at], rows[at + 1 :]
    if looks_like_data(header, below[:SAMPLE_ROWS]):
        if not headerless:
            raise AdvisorError(
                f"{name} has no header: {unit} {numbers[at]} looks like the data below it. "
                f"Add a first {unit} that names the columns, such as name, city, price."
            )
        header, below, at = [*headerless, *[""] * len(header)][: len(header)], rows[at:], at - 1
    if below and len(below[0]) == len(header) and is_units_row(below[0], below[1:SAMPLE_ROWS]):
        header = _with_units(header, below.pop(0))
        at += 1
    # Trailing separators must be the rule: on one row alone, they may hide a split cell.
    widths = set(map(len, below[:SAMPLE_ROWS]))
    usual = widths.pop() if len(widths) == 1 else len(header)
    body = chain([(numbers[at + 1 :], below)], batches)
    ragged: dict[int, int] = {}
    squared = _fit_to_header(name, header, usual, body, ragged, _MOST_RAGGED if lenient else 0)
    table = _without_total(table_from_batches(name, header, squared, unit))
    if len(ragged) * _ROWS_FOR_A_RAGGED_ONE > len(table):
        raise _ragged_row_error(name, header, ragged)
    return replace(table, skipped=tuple(ragged))


def _first_rows(name: str, batches: Iterator[Batch]) -> tuple[list[int], list[Row]]:
    """Take batches until they hold enough rows to find the header by. Blank rows are dropped."""
    numbers: list[int] = []
    rows: list[Row] = []
    for batch_numbers, batch_rows in batches:
        limits.check_shape(name, batch_numbers[-1], max(map(len, batch_rows)))
        for number, row in zip(batch_numbers, batch_rows, strict=True):
            if "".join(row).strip():
                numbers.append(number)
                rows.append(row)
        if len(rows) >= SAMPLE_ROWS:
            break
    if not rows:
        raise AdvisorError(f"{name} is empty. It needs a header and then a row for each item.")
    return numbers, rows


def _with_units(header: Row, units_row: Row) -> Row:
    pairs = zip(header, map(unit_of, units_row), strict=True)
    return [f"{label.strip()} ({unit})" if unit else label for label, unit in pairs]


def _without_total(table: Table) -> Table:
    last = [cells.texts[cells.codes[-1]] for cells in table.columns.values()]
    if len(table) == 1 or not is_total_row(last):
        return table
    items = np.arange(len(table)) < len(table) - 1
    return replace(table, columns={key: cells.only(items) for key, cells in table.columns.items()})


def _fit_to_header(
    name: str, header: Row, usual: int, batches: Iterable[Batch], ragged: dict[int, int], most: int
) -> Iterator[Batch]:
    """Yield the rows that fit the header. Put the width of each other one in `ragged`, by line."""
    width, named = len(header), extent(header)
    padding = [""] * width
    for numbers, rows in batches:
        if set(map(len, rows)) <= {width}:
            yield numbers, rows
            continue
        limits.check_shape(name, numbers[-1] // 2, 1)  # endless empty lines are too many too
        kept: dict[int, Row] = {}
        for number, row in zip(numbers, rows, strict=True):
            if named <= len(row) <= width:
                kept[number] = [*row, *padding[len(row) :]]
            elif width < len(row) == usual and not "".join(row[width:]).strip():
                kept[number] = row[:width]
            elif "".join(row).strip():
                ragged[number] = len(row)
        if len(ragged) > most:
            raise _ragged_row_error(name, header, ragged)
        yield list(kept), list(kept.values())


def _ragged_row_error(name: str, header: Row, ragged: dict[int, int]) -> AdvisorError:
    line = min(ragged)
    return AdvisorError(
        f"{name}, line {line}: the header has {len(header)} cells but this row has {ragged[line]}. "
        "Give it one for each column, and put quotes around a cell that holds the separator."
    )
