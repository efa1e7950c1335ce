"""The word indexes of an added catalog, kept once they have been built."""

from contextlib import suppress

from advisor.store.deadlines import time_limit
from advisor.store.errors import StoreError
from advisor.store.sql.database import Database

_MAX_BYTES = 900_000_000  # bytes; a database holds at most a thousand million in one value


class StoredIndexes:
    """An `IndexCache` in the store. Removing or replacing the catalog deletes its indexes."""

    def __init__(self, database: Database, catalog: str) -> None:
        self._database = database
        self._catalog = catalog

    def load(self, key: str) -> bytes | None:
        """Return the stored index with this key, or None."""
        query = "SELECT data FROM added_indexes WHERE catalog = ? AND key = ?"
        with self._database.reading() as db:
            rows = db.query(query, [self._catalog, key])
        return bytes(rows[0][0]) if rows else None

    def save(self, key: str, index: bytes) -> None:
        """Store an index, unless it is too large or the store is busy."""
        if len(index) > _MAX_BYTES:
            return
        # An index that cannot be kept at once, or on a full disk, is only built again next time.
        with suppress(StoreError), time_limit(0), self._database.writing(self._catalog) as db:
            db.execute(
                "INSERT INTO added_indexes (catalog, key, data) SELECT name, ?, ? FROM added "
                "WHERE name = ? ON CONFLICT (catalog, key) DO UPDATE SET data = excluded.data",
                [key, index, self._catalog],
            )
