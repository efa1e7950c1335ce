"""SQLite's errors: waiting out a lock, and explaining the rest."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from advisor.store.deadlines import busy_error, seconds_left
from advisor.store.errors import StoreError
from advisor.store.sql.database import DamageError, Row

CHOOSE_ANOTHER_PLACE = "Choose another place with --store or ADVISOR_STORE."
BUSY_SECONDS = 0.05  # SQLite's own wait, which not even Ctrl-C interrupts


def execute_with_retry(connection: sqlite3.Connection, sql: str) -> list[Row]:
    """Run a statement and return its rows, retrying until the deadline if the file is locked."""
    deadline = time.monotonic() + seconds_left()
    while True:
        try:
            return connection.execute(sql).fetchall()
        except sqlite3.OperationalError as error:
            if not _is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.001)  # for some locks, SQLite does not wait at all


@contextmanager
def translate_errors(path: Path) -> Iterator[None]:
    """Turn SQLite's and the file system's errors in the block into a `StoreError`."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        if _is_busy(error):
            raise busy_error(path) from error
        raise StoreError(f"Cannot use the store {path}: {error}. {CHOOSE_ANOTHER_PLACE}") from error
    except (sqlite3.DatabaseError, DamageError) as error:
        raise StoreError(
            f"The store {path} is damaged, or is not a store ({error}). It was left as "
            f"it is. Restore a backup, or move it away to start afresh. {CHOOSE_ANOTHER_PLACE}"
        ) from error


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
