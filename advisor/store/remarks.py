"""What a study notes about conversations. It is exported and erased with the user's other data."""

import json
from typing import Any, NamedTuple

from advisor.store.database import StoreFile


class Remark(NamedTuple):
    catalog: str
    user: str
    conversation: str
    topic: str
    content: dict[str, Any]


class Remarks:
    """They are only ever added, and come back in that order."""

    def __init__(self, file: StoreFile) -> None:
        self._file = file

    def add(self, remark: Remark) -> None:
        *about, content = remark
        with self._file.writing() as db:
            db.execute(
                "INSERT INTO remarks VALUES (NULL, ?, ?, ?, ?, ?)", [*about, json.dumps(content)]
            )

    def about(self, catalog: str, user: str) -> list[Remark]:
        return self._where("catalog = ? AND user = ?", catalog, user)

    def all(self) -> list[Remark]:
        return self._where("TRUE")

    def _where(self, condition: str, *values: str) -> list[Remark]:
        query = (
            "SELECT catalog, user, conversation, topic, remark FROM remarks "
            f"WHERE {condition} ORDER BY number"
        )
        with self._file.reading() as db:
            rows = db.execute(query, values).fetchall()
        return [Remark._make([*about, json.loads(content)]) for *about, content in rows]
