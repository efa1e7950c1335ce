"""Statements on a PostgreSQL connection."""

import time
import zlib
from collections.abc import Iterable, Iterator, Sequence

from psycopg import Connection, Cursor

from advisor.store.deadlines import MIN_WAIT_SECONDS, seconds_left
from advisor.store.sql.database import Row, UserKey

_LOCK_SPACE = int.from_bytes(b"AdAd")  # keeps these advisory locks apart from other programs'


def advisory_lock_sql(*subject: str) -> str:
    """Return the SQL that waits for any other transaction with the same subject."""
    key = zlib.crc32(repr(subject).encode()) >> 1
    return f"SELECT pg_advisory_xact_lock({_LOCK_SPACE}, {key})"


def lock_timeout_sql() -> str:
    """Return the SQL that limits a wait for a lock to the time that the caller has left."""
    return f"SET LOCAL lock_timeout = {round(1000 * seconds_left())}"


class PostgresTransaction:
    """The `Transaction` of a `PostgresDatabase`. A user's key is their name."""

    user_name_sql = '"user"'

    def __init__(self, connection: Connection[Row], limited_at: float) -> None:
        self._connection = connection
        self._limited_at = limited_at

    def query(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        """Return the selected rows, which are transferred in binary."""
        return self._cursor().execute(_for_psycopg(sql), values, binary=True).fetchall()

    def scan(self, sql: str) -> Iterator[Row]:
        """Yield the selected rows from a server-side cursor."""
        with self._connection.cursor("scan", binary=True) as cursor:
            yield from cursor.execute(sql)

    def execute(self, sql: str, values: Sequence[object] = ()) -> int:
        """Run a statement, and count the rows that it changed."""
        return self._cursor().execute(_for_psycopg(sql), values).rowcount

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> int:
        """Add rows with COPY, and count them."""
        with self._cursor() as cursor:
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return cursor.rowcount

    def lock(self, *subject: str) -> None:
        """Take an advisory lock on the subject, until the transaction ends."""
        self.execute(advisory_lock_sql(*subject))

    def erase(self, table: str, columns: str, where: str, values: Sequence[object]) -> int:
        """Delete rows outright, and count them."""
        return self.execute(f"DELETE FROM {table} WHERE {where}", values)

    def user_key(self, user: str, *, adding: bool = False) -> UserKey:
        """Return the name itself, which is what the "user" columns hold."""
        return user

    def erase_name(self, user: str) -> None:
        """Do nothing, since the name was deleted with the user's rows."""

    def _cursor(self) -> Cursor[Row]:
        # The timeout starts afresh with each lock, so it is shortened as time passes.
        if time.monotonic() > self._limited_at + MIN_WAIT_SECONDS:
            self._limited_at = time.monotonic()
            self._connection.execute(lock_timeout_sql(), prepare=False)
        return self._connection.cursor()


def _for_psycopg(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")
