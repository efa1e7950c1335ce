"""Opening the SQLite file safely, and its transactions."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Lock
from weakref import finalize

from advisor.store.deadlines import hold_lock, seconds_left, time_limit
from advisor.store.errors import StoreError
from advisor.store.sql.database import Transaction
from advisor.store.sqlite.errors import BUSY_SECONDS, execute_with_retry, translate_errors
from advisor.store.sqlite.format import migrate, needs_migration, read_version
from advisor.store.sqlite.pool import ConnectionPool, empty_log, wait_for_release
from advisor.store.sqlite.read_only import FileChangedError, Snapshot, read_only_connection
from advisor.store.sqlite.transaction import SqliteTransaction

ConnectionSource = Callable[[], AbstractContextManager[sqlite3.Connection]]


class SqliteDatabase:
    """A `Database` in a SQLite file. Writers take turns, and readers wait for nobody.

    With `snapshot`, it is a read-only copy in memory.
    """

    def __init__(self, path: Path, *, snapshot: bool = False) -> None:
        self.name = str(path)
        self._path = path.resolve()
        self._writers = Lock()  # a queue is fairer and quicker than SQLite's polling
        with time_limit(), translate_errors(self._path):
            self._connection = self._open(snapshot=snapshot)

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """Begin a transaction, and fix what it sees with a first read."""
        with time_limit():
            yield from self._transaction("BEGIN", "PRAGMA schema_version")

    @contextmanager
    def writing(self, *subject: str) -> Iterator[Transaction]:
        """Begin a transaction that locks the whole file, whatever its subject."""
        # Taking the whole file's lock first is what lets other writers wait instead of fail.
        with time_limit(), hold_lock(self._writers, self.name):
            yield from self._transaction("BEGIN IMMEDIATE")

    def purge_deleted(self) -> None:
        """Empty the write-ahead log, which holds the pages as they were before an erasure."""
        deadline = time.monotonic() + seconds_left()
        with translate_errors(self._path), self._connection() as connection:
            # Each attempt holds up the writers, so they get their turn between two.
            while not empty_log(connection):
                if time.monotonic() > deadline:
                    raise StoreError(
                        f"Another program is using {self.name}, so traces of what was erased may "
                        "remain in it. Close that program, and erase again."
                    )
                time.sleep(BUSY_SECONDS)

    def _open(self, *, snapshot: bool) -> ConnectionSource:
        path = self._path
        if not snapshot and not path.exists():
            wait_for_release(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)
        is_writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
        if is_writable and not snapshot:
            return self._open_pool()
        with read_only_connection(path) as reader:
            if needs_migration(reader, path) or snapshot:
                return Snapshot(path).connection
        return partial(read_only_connection, path)

    def _open_pool(self) -> ConnectionSource:
        path = self._path
        pool = ConnectionPool(path, partial(_reconnect, path))
        finalize(self, pool.close)
        wait_for_release(path)
        # Closing a connection that may write moves a leftover log into the file, refused or not.
        if Path(f"{path}-wal").exists():
            with suppress(FileChangedError), read_only_connection(path) as reader:
                needs_migration(reader, path)  # only to refuse a bad file first
        with closing(_connect(path)) as connection:
            if needs_migration(connection, path):
                _prepare(connection, path)
            with pool.connection():  # while the other is open, so that the log need not be remade
                return pool.connection

    def _transaction(self, *opening: str) -> Iterator[Transaction]:
        with translate_errors(self._path), self._connection() as connection:
            for statement in opening:
                execute_with_retry(connection, statement)
            yield SqliteTransaction(connection)


def _connect(path: Path) -> sqlite3.Connection:
    address = f"{path.as_uri()}?mode=rw"
    connection = sqlite3.connect(
        address, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    connection.execute("PRAGMA secure_delete = ON")
    return connection


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    execute_with_retry(connection, "PRAGMA journal_mode = WAL")
    migrate(connection, path)


def _reconnect(path: Path) -> sqlite3.Connection:
    """Connect to the file now at the path, which may be an old backup. Never create one."""
    if not path.exists() or not path.stat().st_size:
        raise StoreError(
            f"The store {path} was deleted, moved or emptied, so nothing more can be kept. Put it "
            "back, or start the program again for a new store."
        )
    with ExitStack() as on_failure:
        connection = on_failure.enter_context(closing(_connect(path)))
        read_version(connection, path)
        _prepare(connection, path)
        connection.execute("PRAGMA foreign_keys = ON")
        on_failure.pop_all()
    return connection
