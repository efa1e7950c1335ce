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

_TABLES_WITH_USERS = ("conversations", "choices", "remarks", "profiles")


def bucket_of(name: str) -> int:
    """Hash a name to 16 bits: enough for an index to find it, too little to identify it."""
    return zlib.crc32(name.encode()) & 0xFFFF


class SqliteTransaction:
    """The `Transaction` of a `SqliteDatabase`. A user's key is their number in `users`."""

    user_name_sql = '(SELECT users.name FROM users WHERE users.number = "user")'

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._keys: dict[str, int] = {}

    def query(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        """Return the selected rows."""
        return self._connection.execute(sql, values).fetchall()

    def scan(self, sql: str) -> Iterator[Row]:
        """Return a cursor over the selected rows."""
        return self._connection.execute(sql)

    def execute(self, sql: str, values: Sequence[object] = ()) -> int:
        """Run a statement, and count the rows that it changed."""
        return self._connection.execute(sql, values).rowcount

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> int:
        """Add rows with one prepared statement, and count them."""
        marks = ", ".join("?" for _ in columns.split(","))
        sql = f"INSERT INTO {table} ({columns}) VALUES ({marks})"
        return self._connection.executemany(sql, rows).rowcount

    def lock(self, *subject: str) -> None:
        """Do nothing, since a writer has already locked the whole file."""

    def erase(self, table: str, columns: str, where: str, values: Sequence[object]) -> int:
        """Set the rows' `columns` to NULL, so that no row moves, and count them."""
        emptied = ", ".join(f"{column} = NULL" for column in columns.split(","))
        return self.execute(f"UPDATE {table} SET {emptied} WHERE {where}", values)

    def user_key(self, user: str, *, adding: bool = False) -> UserKey:
        """Return a user's number, or None if they have none and `adding` is false."""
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
        """Empty the user's row in `users`, unless another table still has their number."""
        unused = (
            f'NOT EXISTS (SELECT 1 FROM {table} WHERE "user" = users.number)'
            for table in _TABLES_WITH_USERS
        )
        self.erase(
            "users", "bucket, name", " AND ".join(["number = ?", *unused]), [self.user_key(user)]
        )
        self._keys.pop(user, None)
