"""How large a table may be. Each limit is well above real use."""

from advisor.errors import AdvisorError

MAX_ROWS = 5_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 100_000_000
MAX_SHEET_CELLS = 20_000_000  # a sheet is held whole, at 32 bytes a cell, empty or not
MAX_CELL_LENGTH = 100_000
MAX_BYTES = 2_000_000_000
MAX_DEPTH = 20


def check_shape(name: str, rows: int, columns: int) -> None:
    for size, limit, what, cure in (
        (rows, MAX_ROWS, "rows", "Split it, or keep only the rows that you need"),
        (columns, MAX_COLUMNS, "columns", "Keep only the columns that you need"),
        (rows * columns, MAX_CELLS, "cells (rows times columns)", "Remove some rows or columns"),
    ):
        if size > limit:
            raise AdvisorError(f"{name} has more than {limit:,} {what}, the limit. {cure}.")


def check_bytes(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise AdvisorError(
            f"{name} is over {MAX_BYTES / 1e9:g} GB unpacked, the limit. "
            "Keep only the rows and columns that you need."
        )


def check_sheet(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_SHEET_CELLS:
        raise AdvisorError(
            f"{name} has a sheet that reaches row {rows:,} and column {columns:,}. The limits are "
            f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_SHEET_CELLS:,} cells. "
            "Delete any stray cell far from the table, or save the table as CSV."
        )


def long_cell(name: str, place: str) -> AdvisorError:
    return AdvisorError(
        f"{name}, {place}: a cell has more than {MAX_CELL_LENGTH:,} characters, the limit. "
        "Shorten it, or look for an unclosed quote."
    )


def too_deep(name: str) -> AdvisorError:
    return AdvisorError(
        f"{name} is nested too deep: more than {MAX_DEPTH} levels. Give a flat record an item."
    )
