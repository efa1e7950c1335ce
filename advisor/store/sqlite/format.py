"""Checking that a file is a store, and bringing it to the present format."""

import sqlite3
from pathlib import Path

from advisor.store.errors import StoreError
from advisor.store.sqlite.errors import CHOOSE_ANOTHER_PLACE, execute_with_retry
from advisor.store.sqlite.migrations import MIGRATIONS

APPLICATION_ID = int.from_bytes(b"AdAd")
CHECKED_BYTES = 2_000_000  # in a larger file, damage is found when the damaged part is read
_HEADER = """SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master)
    FROM pragma_user_version, pragma_application_id"""


def read_version(connection: sqlite3.Connection, path: Path) -> int:
    """Return the store's format version, or 0 for an empty file. Refuse any other file."""
    ((version, owner, tables),) = execute_with_retry(connection, _HEADER)
    # SQLite takes a one-byte file for an empty database, and would write over it.
    if path.stat().st_size == 1:
        raise sqlite3.DatabaseError("file is not a database")
    if owner != APPLICATION_ID and (owner or version or tables):
        raise StoreError(f"{path} belongs to another program. {CHOOSE_ANOTHER_PLACE}")
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{path} is from a newer release (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). It was left as it is. Upgrade adaptive-advisor to open it."
        )
    return int(version)


def needs_migration(connection: sqlite3.Connection, path: Path) -> bool:
    """Return whether the store's format is old. If so, or if it is small, check every page."""
    is_older = read_version(connection, path) < len(MIGRATIONS)
    if is_older or path.stat().st_size <= CHECKED_BYTES:
        ((verdict,),) = execute_with_retry(connection, "PRAGMA quick_check(1)")
        if verdict != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
    return is_older


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Apply any migrations that the store lacks, in one transaction."""
    if read_version(connection, path) == len(MIGRATIONS):
        return
    from sqlite_utils import Database  # slow to import, and most starts migrate nothing

    execute_with_retry(connection, "BEGIN IMMEDIATE")
    with connection:
        db = Database(connection, execute_plugins=False)
        # Another process may have been quicker.
        for migration in MIGRATIONS[read_version(connection, path) :]:
            migration(db)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
