"""The store in PostgreSQL, in a schema of its own."""

from advisor.store.postgres.database import PostgresDatabase, has_store
from advisor.store.sql.store import SqlStore

__all__ = ["PostgresStore", "has_store"]


class PostgresStore(SqlStore):
    """A `Store` at a postgresql:// address. It creates its tables, unless `read_only`."""

    def __init__(self, address: str, *, read_only: bool = False) -> None:
        super().__init__(PostgresDatabase(address, read_only=read_only))
