"""The store in a SQLite file."""

from pathlib import Path

from advisor.store.sql.store import SqlStore
from advisor.store.sqlite.database import SqliteDatabase


class SqliteStore(SqlStore):
    """A `Store` in a SQLite file. With `snapshot`, it is a read-only copy in memory."""

    def __init__(self, path: Path, *, snapshot: bool = False) -> None:
        super().__init__(SqliteDatabase(path, snapshot=snapshot))
