"""The table of remarks."""

import json

from advisor.store.sql.database import OF_USER, Database, Transaction
from advisor.store.store import Remark

_COLUMNS = 'catalog, "user", conversation, topic, remark'


class SqlRemarks:
    """The `Remarks` of a `SqlStore`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, remark: Remark) -> None:
        with self._database.writing(remark.catalog, remark.user) as db:
            query = "SELECT 1 FROM conversations WHERE id = ?"
            if not remark.conversation or db.query(query, [remark.conversation]):
                _insert(db, remark)

    def about(self, catalog: str, user: str) -> list[Remark]:
        return self._where(OF_USER, catalog, user)

    def all(self) -> list[Remark]:
        return self._where("TRUE")

    def _where(self, condition: str, *values: str) -> list[Remark]:
        query = f"SELECT {_COLUMNS} FROM remarks WHERE {condition} ORDER BY number"
        with self._database.reading() as db:
            rows = db.query(query, values)
        return [Remark._make([*about, json.loads(content)]) for *about, content in rows]


def erase(db: Transaction, catalog: str, user: str) -> int:
    """Put a remark of the erasure in the place of a user's, for each topic. Count what went."""
    topics = db.query(f"SELECT DISTINCT topic FROM remarks WHERE {OF_USER}", [catalog, user])
    count = db.execute(f"DELETE FROM remarks WHERE {OF_USER}", [catalog, user])
    for (topic,) in sorted(topics):
        _insert(db, Remark.of_erasure(catalog, topic))
    return count


def _insert(db: Transaction, remark: Remark) -> None:
    *about, content = remark
    values = [*about, json.dumps(content)]
    db.execute(f"INSERT INTO remarks ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", values)
