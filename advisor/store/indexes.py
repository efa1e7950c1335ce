"""The word indexes of an added catalog, kept once they have been built."""

from contextlib import suppress

from advisor.store.database import StoreError, StoreFile

_LARGEST = 900_000_000  # bytes; SQLite holds at most a thousand million in one value


class StoredIndexes:
    """An `IndexCache` in the store. Removing or replacing the catalog deletes its indexes."""

    def __init__(self, file: StoreFile, catalog: str) -> None:
        self._file = file
        self._catalog = catalog

    def load(self, key: str) -> bytes | None:
        with self._file.reading() as db:
            query = "SELECT data FROM added_indexes WHERE catalog = ? AND key = ?"
            row = db.execute(query, [self._catalog, key]).fetchone()
            return bytes(row[0]) if row else None

    def save(self, key: str, index: bytes) -> None:
        if len(index) > _LARGEST:
            return
        # An index that cannot be kept, as on a full disk, is only built again next time.
        with suppress(StoreError), self._file.writing() as db:
            db.execute(
                "INSERT OR REPLACE INTO added_indexes SELECT name, ?, ? FROM added WHERE name = ?",
                [key, index, self._catalog],
            )
