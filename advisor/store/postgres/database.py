"""Connections to PostgreSQL, and their transactions."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore
from typing import Any
from weakref import finalize

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool

from advisor.store.deadlines import busy_error, hold_lock, seconds_left, time_limit
from advisor.store.errors import StoreError
from advisor.store.names import store_name
from advisor.store.postgres.migrations import MIGRATIONS, SCHEMA
from advisor.store.postgres.transaction import (
    PostgresTransaction,
    advisory_lock_sql,
    lock_timeout_sql,
)
from advisor.store.sql.database import DamageError, Row, Transaction

MAX_CONNECTIONS = 4  # at most, for each process
CONNECT_SECONDS = 10  # for a connection, which is enough to wait out a restart
_DEFAULTS = {
    "application_name": "adaptive-advisor",
    "connect_timeout": CONNECT_SECONDS,
    "tcp_user_timeout": 30_000,
}
# For the transaction alone, so that a connection pooler may lend the connection to others.
_SETTINGS = (
    f"SET LOCAL search_path = {SCHEMA}; SET LOCAL idle_in_transaction_session_timeout = '60s'"
)
_READING = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {_SETTINGS}"
_WRITING = f"BEGIN ISOLATION LEVEL READ COMMITTED; {_SETTINGS}"


class PostgresDatabase:
    """A `Database` with a small pool of connections, which it replaces when they break."""

    def __init__(self, address: str, *, read_only: bool = False) -> None:
        self.name, self._is_read_only = store_name(address), read_only
        self._writers = Semaphore(MAX_CONNECTIONS - 1)  # however they are held up, readers have one
        # A connection of its own says what is wrong at once, where a pool would keep trying.
        with _connect(address) as first:
            if _read_version(first, self.name) < max(MIGRATIONS):
                self._migrate(first)
        self._pool: ConnectionPool[psycopg.Connection[Row]] = ConnectionPool(
            kwargs=_connection_parameters(address),
            min_size=1,
            max_size=MAX_CONNECTIONS,
            timeout=CONNECT_SECONDS,
            reconnect_timeout=CONNECT_SECONDS / 2,  # its waits double, so it should start afresh
            open=True,
        )
        finalize(self, self._pool.close)

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """Begin a read-only transaction at the isolation level REPEATABLE READ."""
        with time_limit():
            yield from self._transaction(_READING)

    @contextmanager
    def writing(self, *subject: str) -> Iterator[Transaction]:
        """Begin a transaction that holds an advisory lock on its subject."""
        begin = _READING if self._is_read_only else _WRITING
        with time_limit(), hold_lock(self._writers, self.name):
            yield from self._transaction(begin, advisory_lock_sql(*subject))

    def purge_deleted(self) -> None:
        """Do nothing, since PostgreSQL reuses the space of deleted rows when it vacuums."""

    def _transaction(self, begin: str, lock: str = "") -> Iterator[Transaction]:
        with _translate_errors(self.name):
            start = time.monotonic()
            connection = self._begin(begin, lock)
            try:
                yield PostgresTransaction(connection, start)
                connection.commit()
            finally:
                self._release(connection)

    def _begin(self, begin: str, lock: str, *, may_retry: bool = True) -> psycopg.Connection[Row]:
        connection = self._pool.getconn(min(CONNECT_SECONDS, seconds_left()))
        try:
            connection.execute(f"{begin}; {lock_timeout_sql()}; {lock}", prepare=False)
        except BaseException:
            is_broken = connection.broken
            self._release(connection)
            if not (is_broken and may_retry):
                raise
            # The server may have restarted, and then the pool's other connections are broken too.
            self._pool.drain()
            return self._begin(begin, lock, may_retry=False)
        return connection

    def _release(self, connection: psycopg.Connection[Row]) -> None:
        try:
            if not connection.closed:
                connection.rollback()
        finally:
            self._pool.putconn(connection)

    def _migrate(self, connection: psycopg.Connection[Row]) -> None:
        if self._is_read_only:
            raise StoreError(f"The store {self.name} has an older format. Serve it once, first.")
        connection.execute(f"{_WRITING}; {lock_timeout_sql()}; {advisory_lock_sql()}")
        version = _read_version(connection, self.name)  # another process may have been quicker
        # Even IF NOT EXISTS needs a right that the owner of a ready-made schema may lack.
        if not connection.execute("SELECT to_regnamespace(%s)", [SCHEMA]).fetchall()[0][0]:
            connection.execute(f"CREATE SCHEMA {SCHEMA}")
        for number, statements in MIGRATIONS.items():
            if number > version:
                connection.execute(f"{statements}; UPDATE format SET version = {number}")


def has_store(address: str) -> bool:
    """Return whether the database at an address has a store's tables."""
    with _connect(address) as connection:
        return _read_version(connection, store_name(address)) > 0


def _connection_parameters(address: str) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(address)
    except psycopg.ProgrammingError:  # whose message may quote the password
        raise StoreError(
            f"The address of the store {store_name(address)} cannot be read. Write it as "
            "postgresql://user:password@host:5432/database, with signs such as @ and % escaped, "
            "and no options but those that psql takes."
        ) from None
    return _DEFAULTS | given | {"autocommit": True, "client_encoding": "utf8"}


@contextmanager
def _connect(address: str) -> Iterator[psycopg.Connection[Row]]:
    parameters = _connection_parameters(address)
    with _translate_errors(store_name(address)), psycopg.connect(**parameters) as connection:
        yield connection


def _read_version(connection: psycopg.Connection[Row], name: str) -> int:
    """Return the store's format version, or 0 if there is no store."""
    query = "SELECT 1 FROM pg_tables WHERE schemaname = %s AND tablename = 'format'"
    if not connection.execute(query, [SCHEMA]).fetchall():
        return 0
    ((version,),) = connection.execute(f"SELECT version FROM {SCHEMA}.format").fetchall()
    if version > max(MIGRATIONS):
        raise StoreError(
            f"{name} is from a newer release (format {version}; this one reads up to "
            f"{max(MIGRATIONS)}). It was left as it is. Upgrade adaptive-advisor to open it."
        )
    return int(version)


@contextmanager
def _translate_errors(name: str) -> Iterator[None]:
    try:
        yield
    except psycopg.errors.LockNotAvailable as error:
        raise busy_error(name) from error
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise StoreError(
            f"Cannot use the store {name}: {cause}. Check that the server is running, that the "
            "database exists, and that the user may create and change tables in it."
        ) from error
    except DamageError as error:
        raise StoreError(f"The store {name} is damaged ({error}). Restore a backup.") from error
