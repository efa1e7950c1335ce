"""Opening the SQLite file safely, and its transactions."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock
from weakref import finalize

from sqlite_utils import Database

from advisor.store.errors import StoreError
from advisor.store.sql.database import DamageError, Transaction
from advisor.store.sqlite.migrations import MIGRATIONS
from advisor.store.sqlite.transaction import SqliteTransaction

APPLICATION_ID = int.from_bytes(b"AdAd")
PATIENCE_SECONDS = 30
_ELSEWHERE = "Choose another place with --store or ADVISOR_STORE."


class StoreFile:
    """A `Database` with one connection, which threads take turns to use.

    A `snapshot` is a copy in memory, so that nothing done to it reaches the file.
    """

    def __init__(self, path: Path, *, snapshot: bool = False) -> None:
        self.path = path
        self._lock = RLock()
        with self._errors_explained():
            connection = self._copy() if snapshot else self._connect()
            finalize(self, connection.close)
            self._db = Database(connection, execute_plugins=False)
            with self.reading():
                version = self._checked_version(self._db)
            self._enable_write_ahead_log()
            self._db.execute("PRAGMA foreign_keys = ON")
            self._db.execute("PRAGMA secure_delete = ON")
        if version < len(MIGRATIONS):
            self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        yield from self._transaction("BEGIN")

    @contextmanager
    def writing(self, *subject: str) -> Iterator[Transaction]:
        # Taking the whole file's lock first is what lets other writers wait instead of fail.
        yield from self._transaction("BEGIN IMMEDIATE")

    def scrub(self) -> None:
        """Leave no trace of deleted rows in the file or its log."""
        with self._lock, self._errors_explained():
            self._db.vacuum()
            if self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise StoreError(
                    f"Another program is reading {self.path}, so traces of what was erased may "
                    "remain in it. Close that program, and erase again."
                )

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        self._check_without_merging_the_log()
        return sqlite3.connect(
            self.path, timeout=PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )

    def _copy(self) -> sqlite3.Connection:
        # With no log, nobody is writing, and a plain reader would leave a log of its own behind.
        path = self.path.resolve()
        mode = "mode=ro" if Path(f"{path}-wal").exists() else "mode=ro&immutable=1"
        address = f"{path.as_uri()}?{mode}"
        with closing(sqlite3.connect(address, uri=True, timeout=PATIENCE_SECONDS)) as reader:
            reader.execute("PRAGMA schema_version")  # fails on a lock, where a backup waits forever
            copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            reader.backup(copy)
        return copy

    def _transaction(self, begin: str) -> Iterator[Transaction]:
        with self._lock, self._errors_explained():
            self._db.conn.execute(begin)
            try:
                yield SqliteTransaction(self._db)
                self._db.conn.commit()
            finally:
                self._db.conn.rollback()

    def _check_without_merging_the_log(self) -> None:
        # Closing a connection that may write moves a leftover log into the file, refused or not.
        path = self.path.resolve()
        if Path(f"{path}-wal").exists():
            address = f"{path.as_uri()}?mode=ro"
            with closing(sqlite3.connect(address, uri=True, timeout=PATIENCE_SECONDS)) as reader:
                db = Database(reader, execute_plugins=False)
                reader.execute("BEGIN")
                self._checked_version(db)

    def _checked_version(self, db: Database) -> int:
        version = int(db.execute("PRAGMA user_version").fetchone()[0])
        owner = db.execute("PRAGMA application_id").fetchone()[0]
        tables = db.table_names()
        # SQLite takes a one-byte file for an empty database, and would write over it.
        if self.path.stat().st_size == 1:
            raise sqlite3.DatabaseError("file is not a database")
        if owner != APPLICATION_ID and (owner or version or tables):
            raise StoreError(f"{self.path} belongs to another program. {_ELSEWHERE}")
        if version > len(MIGRATIONS):
            raise StoreError(
                f"{self.path} is from a newer release (format {version}; this one reads up to "
                f"{len(MIGRATIONS)}). It was left as it is. Upgrade adaptive-advisor to open it."
            )
        if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
        return version

    def _enable_write_ahead_log(self) -> None:
        # SQLite does not wait for this lock, and processes that share a new file all want it.
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _migrate(self) -> None:
        with self.writing() as db:
            for migration in MIGRATIONS[self._checked_version(self._db) :]:
                migration(self._db)
            db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    @contextmanager
    def _errors_explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            raise StoreError(f"Cannot use the store {self.path}: {error}. {_ELSEWHERE}") from error
        except (sqlite3.DatabaseError, DamageError) as error:
            raise StoreError(
                f"The store {self.path} is damaged, or is not a store ({error}). It was left as "
                f"it is. Restore a backup, or move it away to start afresh. {_ELSEWHERE}"
            ) from error
