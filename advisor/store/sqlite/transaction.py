"""Statements on a SQLite connection, and how personal data is kept so that it can be erased.

`secure_delete` overwrites a deleted row, but not the copies that were left in unused space when
SQLite moved it between pages. So names and typed text are kept where no row ever moves: in tables
that only grow at their end, and whose rows are emptied instead of deleted. Other tables, and all
indexes, know a user by a number.
"""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence

from advisor.store.sql.database import Row, UserKey

_REFERRING = ("conversations", "choices", "remarks", "profiles")


def bucket_of(name: str) -> int:
    """What the index of names holds: enough to find a name at once, too little to identify it."""
    return zlib.crc32(name.encode()) & 0xFFFF


class SqliteTransaction:
    """The `Transaction` of a `StoreFile`."""

    user_name = '(SELECT users.name FROM users WHERE users.number = "user")'

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._keys: dict[str, int] = {}

    def query(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        return self._connection.execute(sql, values).fetchall()

    def scan(self, sql: str) -> Iterator[Row]:
        return self._connection.execute(sql)

    def execute(self, sql: str, values: Sequence[object] = ()) -> int:
        return self._connection.execute(sql, values).rowcount

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> int:
        marks = ", ".join("?" for _ in columns.split(","))
        sql = f"INSERT INTO {table} ({columns}) VALUES ({marks})"
        return self._connection.executemany(sql, rows).rowcount

    def lock(self, *subject: str) -> None:
        """A writer already has the whole file."""

    def erase(self, table: str, columns: str, where: str, values: Sequence[object]) -> int:
        emptied = ", ".join(f"{column} = NULL" for column in columns.split(","))
        return self.execute(f"UPDATE {table} SET {emptied} WHERE {where}", values)

    def key_of(self, user: str, *, adding: bool = False) -> UserKey:
        if user not in self._keys:
            row = bucket_of(user), user
            found = self.query("SELECT number FROM users WHERE bucket = ? AND name = ?", row)
            if adding and not found:
                self.execute("INSERT INTO users (bucket, name) VALUES (?, ?)", row)
                found = self.query("SELECT last_insert_rowid()")
            if found:
                self._keys[user] = found[0][0]
        return self._keys.get(user)

    def erase_name(self, user: str) -> None:
        unused = (
            f'NOT EXISTS (SELECT 1 FROM {table} WHERE "user" = users.number)'
            for table in _REFERRING
        )
        self.erase(
            "users", "bucket, name", " AND ".join(["number = ?", *unused]), [self.key_of(user)]
        )
        self._keys.pop(user, None)
