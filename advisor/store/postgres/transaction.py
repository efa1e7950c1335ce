"""Statements on a PostgreSQL connection."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from psycopg import Connection

from advisor.store.sql.database import Row


@dataclass(frozen=True)
class PostgresTransaction:
    """The `Transaction` of a `PostgresDatabase`."""

    connection: Connection[Row]

    def query(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        return self.connection.execute(_for_psycopg(sql), values, binary=True).fetchall()

    def scan(self, sql: str) -> Iterator[Row]:
        with self.connection.cursor("scan", binary=True) as cursor:
            yield from cursor.execute(sql)

    def execute(self, sql: str, values: Sequence[object] = ()) -> int:
        return self.connection.execute(_for_psycopg(sql), values).rowcount

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> int:
        with self.connection.cursor() as cursor:
            with cursor.copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return cursor.rowcount


def _for_psycopg(sql: str) -> str:
    return sql.replace("%", "%%").replace("?", "%s")
