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
        """Insert a remark, unless it names a conversation that is not stored."""
        with self._database.writing(remark.catalog, remark.user) as db:
            query = "SELECT 1 FROM conversations WHERE id = ?"
            if not remark.conversation or db.query(query, [remark.conversation]):
                _insert(db, remark)

    def about(self, catalog: str, user: str) -> list[Remark]:
        """Return one user's remarks, oldest first."""
        with self._database.reading() as db:
            return _select(db, OF_USER, catalog, db.user_key(user))

    def all(self) -> list[Remark]:
        """Return the remarks that no erasure has emptied, oldest first."""
        with self._database.reading() as db:
            return _select(db, "catalog IS NOT NULL")


def erase(db: Transaction, catalog: str, user: str) -> int:
    """Replace a user's remarks with a `Remark.of_erasure` for each topic. Count the erased."""
    owner = catalog, db.user_key(user)
    topics = db.query(f"SELECT DISTINCT topic FROM remarks WHERE {OF_USER}", owner)
    count = db.erase("remarks", _COLUMNS, OF_USER, owner)
    for (topic,) in sorted(topics):
        _insert(db, Remark.of_erasure(catalog, topic))
    return count


def _select(db: Transaction, condition: str, *values: object) -> list[Remark]:
    columns = _COLUMNS.replace('"user"', db.user_name_sql)
    rows = db.query(f"SELECT {columns} FROM remarks WHERE {condition} ORDER BY number", values)
    return [Remark._make([*about, json.loads(content)]) for *about, content in rows]


def _insert(db: Transaction, remark: Remark) -> None:
    catalog, user, *about, content = remark
    values = [catalog, db.user_key(user, adding=True), *about, json.dumps(content)]
    db.execute(f"INSERT INTO remarks ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", values)
