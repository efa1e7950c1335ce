"""How large a table may be. Each limit is well above real use."""

from advisor.errors import AdvisorError

MAX_ROWS = 5_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 100_000_000
MAX_SHEET_CELLS = 20_000_000  # a sheet is held whole, at 32 bytes a cell, empty or not
MAX_CELL_LENGTH = 100_000
MAX_BYTES = 2_000_000_000
MAX_DEPTH = 20
MAX_KEY_LENGTH = 1_000  # with the keys that it is nested in
MAX_JSON_CONTAINERS = 15_000_000  # lists and objects, which take 64 bytes or more each
MAX_SECONDS_COMPUTING = 8  # of processor time, for a SQLite table's generated columns
MAX_TOML_LENGTH = 5_000_000

# A file may grow to FREE_GROWTH bytes, and MAX_GROWTH times its size besides.
FREE_GROWTH = 100_000_000
MAX_GROWTH = 200
VALUE_BYTES = 20  # what a value counts for, besides its text


def check_shape(name: str, rows: int, columns: int) -> None:
    """Refuse a table with too many rows, columns or cells."""
    if rows <= MAX_ROWS and columns <= MAX_COLUMNS and rows * columns <= MAX_CELLS:
        return  # quickly, since every record asks
    for size, limit, what, cure in (
        (rows, MAX_ROWS, "rows", "Split it, or keep only the rows that you need"),
        (columns, MAX_COLUMNS, "columns", "Keep only the columns that you need"),
        (rows * columns, MAX_CELLS, "cells (rows times columns)", "Remove some rows or columns"),
    ):
        if size > limit:
            raise AdvisorError(f"{name} has more than {limit:,} {what}, the limit. {cure}.")


def check_bytes(name: str, size: int) -> None:
    """Refuse a file that is too large when unpacked."""
    if size > MAX_BYTES:
        raise AdvisorError(
            f"{name} is over {MAX_BYTES / 1e9:g} GB unpacked, the limit. "
            "Keep only the rows and columns that you need."
        )


def check_count(name: str, count: int, limit: int, what: str) -> None:
    """Refuse a file with more than `limit` of something, which `what` names."""
    if count > limit:
        raise AdvisorError(
            f"{name} has more than {limit:,} {what}, the limit. "
            "Keep only the rows and columns that you need."
        )


def check_sheet(name: str, rows: int, columns: int) -> None:
    """Refuse a sheet that reaches too far down or to the right."""
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_SHEET_CELLS:
        raise AdvisorError(
            f"{name} has a sheet that reaches row {rows:,} and column {columns:,}. The limits are "
            f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_SHEET_CELLS:,} cells. "
            "Delete any stray cell far from the table, or save the table as CSV."
        )


def long_cell_error(name: str, place: str) -> AdvisorError:
    """Return the error for a cell that is too long."""
    return AdvisorError(
        f"{name}, {place}: a cell has more than {MAX_CELL_LENGTH:,} characters, the limit. "
        "Shorten it, or look for an unclosed quote."
    )


def too_deep_error(name: str) -> AdvisorError:
    """Return the error for a file that is nested too deep."""
    return AdvisorError(
        f"{name} is nested too deep: more than {MAX_DEPTH} levels. Give a flat record an item."
    )
