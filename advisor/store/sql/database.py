"""The protocols that hide the differences between SQLite and PostgreSQL from `SqlStore`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

Row = tuple[Any, ...]
UserKey = int | str | None
OF_USER = 'catalog = ? AND "user" = ?'  # the second value is a `UserKey`


class DamageError(Exception):
    """Stored data cannot be read. Leaving the transaction turns this into a `StoreError`."""


class Transaction(Protocol):
    """An open transaction. Its SQL statements have a ? for each value."""

    @property
    def user_name_sql(self) -> str:
        """The SQL expression for the name that a row's "user" key stands for."""

    def query(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        """Return the rows that a statement selects."""

    def scan(self, sql: str) -> Iterator[Row]:
        """Yield the rows that a statement selects, without holding them all in memory."""

    def execute(self, sql: str, values: Sequence[object] = ()) -> int:
        """Run a statement, and count the rows that it changed."""

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> int:
        """Add rows in order, and count them. `columns` is a comma-separated list of names."""

    def lock(self, *subject: str) -> None:
        """Wait for any other transaction that has locked the same subject."""

    def erase(self, table: str, columns: str, where: str, values: Sequence[object]) -> int:
        """Remove personal data, by deleting rows or setting `columns` to NULL. Count them."""

    def user_key(self, user: str, *, adding: bool = False) -> UserKey:
        """Return what the "user" columns hold for a name.

        An unknown name's key matches no row. With `adding`, it gets a key of its own.
        """

    def erase_name(self, user: str) -> None:
        """Erase the name behind a key, unless some row still has that key."""


class Database(Protocol):
    """A source of transactions, which threads may share. Every failure is a `StoreError`."""

    name: str  # for messages

    def reading(self) -> AbstractContextManager[Transaction]:
        """Begin a transaction that sees the database as it was at one moment."""

    def writing(self, *subject: str) -> AbstractContextManager[Transaction]:
        """Begin a transaction, after any other with the same subject, such as one user."""

    def purge_deleted(self) -> None:
        """Remove any remaining bytes of deleted rows, as far as the database allows."""
