"""Statements on a SQLite connection."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sqlite_utils import Database

from advisor.store.sql.database import Row


@dataclass(frozen=True)
class SqliteTransaction:
    """The `Transaction` of a `StoreFile`."""

    db: Database

    def query(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        return self.db.conn.execute(sql, values).fetchall()

    def scan(self, sql: str) -> Iterator[Row]:
        return self.db.conn.execute(sql)

    def execute(self, sql: str, values: Sequence[object] = ()) -> int:
        return self.db.conn.execute(sql, values).rowcount

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> int:
        marks = ", ".join("?" for _ in columns.split(","))
        sql = f"INSERT INTO {table} ({columns}) VALUES ({marks})"
        return self.db.conn.executemany(sql, rows).rowcount
