"""The store in a SQLite file."""

from pathlib import Path

from advisor.store.sql.store import SqlStore
from advisor.store.sqlite.file import StoreFile


class SqliteStore(SqlStore):
    """A `snapshot` is a read-only copy in memory."""

    def __init__(self, path: Path, *, snapshot: bool = False) -> None:
        super().__init__(StoreFile(path, snapshot=snapshot))
