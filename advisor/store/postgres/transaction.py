"""Statements on a PostgreSQL connection."""

import time
import zlib
from collections.abc import Iterable, Iterator, Sequence

from psycopg import Connection, Cursor

from advisor.store.sql.database import Row, UserKey
from advisor.store.waiting import LEAST_SECONDS, seconds_left

_LOCK_SPACE = int.from_bytes(b"AdAd")  # keeps these advisory locks apart from other programs'


def locking(*subject: str) -> str:
    """The statement that waits for any other transaction with the same subject."""
    key = zlib.crc32(repr(subject).encode()) >> 1
    return f"SELECT pg_advisory_xact_lock({_LOCK_SPACE}, {key})"


def limiting_waits() -> str:
    """The statement that lets a wait for a lock last as long as the caller has left."""
    return f"SET LOCAL lock_timeout = {round(1000 * seconds_left())}"


class PostgresTransaction:
    """The `Transaction` of a `PostgresDatabase`. A user's key is their name."""

    user_name = '"user"'

    def __init__(self, connection: Connection[Row], limited_at: float) -> None:
        self._connection = connection
        self._limited_at = limited_at

    def query(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        return self._cursor().execute(_for_psycopg(sql), values, binary=True).fetchall()

    def scan(self, sql: str) -> Iterator[Row]:
        with self._connection.cursor("scan", binary=True) as cursor:
            yield from cursor.execute(sql)

    def execute(self, sql: str, values: Sequence[object] = ()) -> int:
        return self._cursor().execute(_for_psycopg(sql), values).rowcount

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> int:
        with self._cursor() as cursor:
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return cursor.rowcount

    def lock(self, *subject: str) -> None:
        self.execute(locking(*subject))

    def erase(self, table: str, columns: str, where: str, values: Sequence[object]) -> int:
        return self.execute(f"DELETE FROM {table} WHERE {where}", values)

    def key_of(self, user: str, *, adding: bool = False) -> UserKey:
        return user

    def erase_name(self, user: str) -> None:
        """The name went with the user's rows."""

    def _cursor(self) -> Cursor[Row]:
        # The timeout starts afresh with each lock, so it is shortened as time passes.
        if time.monotonic() > self._limited_at + LEAST_SECONDS:
            self._limited_at = time.monotonic()
            self._connection.execute(limiting_waits(), prepare=False)
        return self._connection.cursor()


def _for_psycopg(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")
