"""Reading a table of a SQLite file."""

import re
import sqlite3
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from advisor.catalog.table import limits
from advisor.catalog.table.budget import budget_for, spend
from advisor.catalog.table.building import in_batches, table_from_batches
from advisor.catalog.table.cells import Table
from advisor.catalog.table.values import clean, text_of
from advisor.errors import AdvisorError, unknown_name

_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
_GENERATED = "SELECT name FROM pragma_table_xinfo(?) WHERE hidden = 2"
# A default stands in for every row that is older than its column.
_DEFAULTS = "SELECT total(length(dflt_value)) FROM pragma_table_xinfo(?)"
_REPEATED_CHARACTER = re.compile(r"%[^%a-z]*\.(\*|\d+)c")
_STEPS_BETWEEN_CHECKS = 200
_BYTES_A_CHARACTER = 4


def read_sqlite(path: Path, part: str) -> Table:
    """Read the table named `part`, or else the only one, without writing to the file."""
    name = path.name
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            table = _choose([str(table) for (table,) in db.execute(_TABLES)], name, part)
            (size,) = db.execute(_SIZE).fetchone()  # with what is still in a write-ahead log
            with budget_for(name, size), closing(sqlite3.connect(":memory:")) as other:
                _limit_values(db, other, size + _BYTES_A_CHARACTER * limits.MAX_CELL_LENGTH)
                _measure(db, name, table)
                rows = db.execute(f"SELECT * FROM {_quoted(table)}")
                header = [column[0] for column in rows.description]
                return table_from_batches(
                    name, header, in_batches(list(map(text_of, row)) for row in rows)
                )
    except sqlite3.DataError as error:
        raise limits.long_cell_error(name, "a generated column") from error
    except (sqlite3.Error, UnicodeError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_INTERRUPT:
            raise AdvisorError(
                f"{name} takes more than {limits.MAX_SECONDS_COMPUTING} seconds to compute its "
                "table, the limit. Drop its generated columns, or export the table as CSV."
            ) from error
        raise AdvisorError(
            f"{name} is a broken or locked SQLite file ({clean(str(error))}). "
            "Close the program that is writing it, or export the table again."
        ) from error


def _limit_values(db: sqlite3.Connection, other: sqlite3.Connection, longest: int) -> None:
    """Have SQLite stop at a value that is too long, before it is made."""
    for connection in (db, other):
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, longest)
    for function in ("printf", "format"):
        db.create_function(function, -1, partial(_printf, other), deterministic=True)


def _printf(db: sqlite3.Connection, pattern: object, *values: object) -> str | None:
    """Run SQLite's printf, but fail on too long a text, which it would give as a blank NULL."""
    if pattern is None:
        return None
    # It also counts out every copy of a character, which takes seconds, before it gives up.
    for times in _REPEATED_CHARACTER.findall(str(pattern)):
        counts = [v for v in values if isinstance(v, int | float)] if times == "*" else [int(times)]
        if max(map(abs, counts), default=0) > db.getlimit(sqlite3.SQLITE_LIMIT_LENGTH):
            raise OverflowError
    call = f"SELECT printf('.' || ?{', ?' * len(values)})"  # an empty text is NULL too
    (text,) = db.execute(call, (pattern, *values)).fetchone()
    if text is None:
        raise OverflowError  # which sqlite3 passes on as "too big"
    return str(text[1:])


def _measure(db: sqlite3.Connection, name: str, table: str) -> None:
    """Spend what the file does not hold but computes, and keep none of it."""
    deadline = time.thread_time() + limits.MAX_SECONDS_COMPUTING
    db.set_progress_handler(lambda: time.thread_time() > deadline, _STEPS_BETWEEN_CHECKS)
    (rows,) = db.execute(f"SELECT count(*) FROM {_quoted(table)}").fetchone()
    columns = len(db.execute(f"SELECT * FROM {_quoted(table)} LIMIT 0").description)
    limits.check_shape(name, rows, columns)
    (defaults,) = db.execute(_DEFAULTS, (table,)).fetchone()
    spend(values=rows * columns, repeated=rows * int(defaults))
    for (column,) in db.execute(_GENERATED, (table,)).fetchall():
        sizes = db.execute(f"SELECT length(CAST({_quoted(column)} AS BLOB)) FROM {_quoted(table)}")
        while batch := sizes.fetchmany(100):
            spend(repeated=sum(length or 0 for (length,) in batch))
    db.set_progress_handler(None, 0)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _choose(tables: list[str], name: str, part: str) -> str:
    if part and part not in tables:
        raise unknown_name(f"{name} has no table", part, map(clean, tables))
    if not tables:
        raise AdvisorError(f"{name} has no tables. It needs one, with a row for each item.")
    if not part and len(tables) > 1:
        raise AdvisorError(
            f"{name} has several tables: {clean(', '.join(tables))}. "
            "Set `part` in the schema to the one that holds the items."
        )
    return part or tables[0]
