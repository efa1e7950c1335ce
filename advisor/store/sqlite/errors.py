"""SQLite's errors: waiting out a lock, and explaining the rest."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from advisor.store.errors import StoreError
from advisor.store.sql.database import DamageError, Row
from advisor.store.waiting import busy_error, seconds_left

ELSEWHERE = "Choose another place with --store or ADVISOR_STORE."
BUSY_SECONDS = 0.05  # SQLite's own wait, which not even Ctrl-C interrupts


def when_unlocked(connection: sqlite3.Connection, sql: str) -> list[Row]:
    """Run a statement that needs a lock, again and again until the time is up."""
    deadline = time.monotonic() + seconds_left()
    while True:
        try:
            return connection.execute(sql).fetchall()
        except sqlite3.OperationalError as error:
            if not _is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.001)  # for some locks, SQLite does not wait at all


@contextmanager
def errors_explained(path: Path) -> Iterator[None]:
    """Turn any trouble with the file into a `StoreError`."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        if _is_busy(error):
            raise busy_error(path) from error
        raise StoreError(f"Cannot use the store {path}: {error}. {ELSEWHERE}") from error
    except (sqlite3.DatabaseError, DamageError) as error:
        raise StoreError(
            f"The store {path} is damaged, or is not a store ({error}). It was left as "
            f"it is. Restore a backup, or move it away to start afresh. {ELSEWHERE}"
        ) from error


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
