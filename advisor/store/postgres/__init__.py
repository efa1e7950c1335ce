"""The store in PostgreSQL, in a schema of its own."""

from advisor.store.postgres.database import PostgresDatabase, has_store
from advisor.store.sql.store import SqlStore

__all__ = ["PostgresStore", "has_store"]


class PostgresStore(SqlStore):
    """`address` is a postgresql:// URL. The tables are made if need be, unless `read_only`."""

    def __init__(self, address: str, *, read_only: bool = False) -> None:
        super().__init__(PostgresDatabase(address, read_only=read_only))
