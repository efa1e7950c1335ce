"""What the store needs of a database."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

Row = tuple[Any, ...]
UserKey = int | str | None
OF_USER = 'catalog = ? AND "user" = ?'  # the second value is a `UserKey`


class DamageError(Exception):
    """Stored data cannot be read. Leaving the transaction turns this into a `StoreError`."""


class Transaction(Protocol):
    """Statements have a ? for each value."""

    @property
    def user_name(self) -> str:
        """The SQL that gives the name behind a row's "user"."""

    def query(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        """The rows that a statement selects."""

    def scan(self, sql: str) -> Iterator[Row]:
        """The same, for more rows than memory should hold at once."""

    def execute(self, sql: str, values: Sequence[object] = ()) -> int:
        """Run a statement, and count the rows that it changed."""

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> int:
        """Add any number of rows, in order, and count them. `columns` is a list in SQL."""

    def lock(self, *subject: str) -> None:
        """Wait for any other transaction that has locked the same subject."""

    def erase(self, table: str, columns: str, where: str, values: Sequence[object]) -> int:
        """Delete rows of personal data, or else set all their `columns` to NULL. Count them."""

    def key_of(self, user: str, *, adding: bool = False) -> UserKey:
        """What the "user" columns hold for a name. An unknown one's key matches no row."""

    def erase_name(self, user: str) -> None:
        """Erase the name behind a key, unless some row still has that key."""


class Database(Protocol):
    """Threads may share one. Any trouble with it is a `StoreError`."""

    name: str  # for messages

    def reading(self) -> AbstractContextManager[Transaction]:
        """A transaction that sees the database as it was at one moment."""

    def writing(self, *subject: str) -> AbstractContextManager[Transaction]:
        """A transaction that waits for any other with the same subject, such as one user."""

    def scrub(self) -> None:
        """Remove what traces of deleted rows can be removed."""
