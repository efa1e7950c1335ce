"""What the store needs of a database."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

Row = tuple[Any, ...]
OF_USER = 'catalog = ? AND "user" = ?'


class DamageError(Exception):
    """Stored data cannot be read. Leaving the transaction turns this into a `StoreError`."""


class Transaction(Protocol):
    """Statements have a ? for each value."""

    def query(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        """The rows that a statement selects."""

    def scan(self, sql: str) -> Iterator[Row]:
        """The same, for more rows than memory should hold at once."""

    def execute(self, sql: str, values: Sequence[object] = ()) -> int:
        """Run a statement, and count the rows that it changed."""

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> int:
        """Add any number of rows, in order, and count them. `columns` is a list in SQL."""


class Database(Protocol):
    """Threads may share one. Any trouble with it is a `StoreError`."""

    def reading(self) -> AbstractContextManager[Transaction]:
        """A transaction that sees the database as it was at one moment."""

    def writing(self, *subject: str) -> AbstractContextManager[Transaction]:
        """A transaction that waits for any other with the same subject, such as one user."""

    def scrub(self) -> None:
        """Remove what traces of deleted rows can be removed."""
