"""A process's copy of everyone's choices, which it keeps up to date by reading what changed."""

from array import array
from bisect import bisect_left

from advisor.catalog import Catalog
from advisor.personalization.choices import Choices
from advisor.store.sql.database import Row, Transaction

_CHANGES = "SELECT number, stamp, deleted FROM choice_changes"


class ChoiceCache:
    """One catalog's `choices`. It serves one thread at a time."""

    def __init__(self, catalog: Catalog) -> None:
        self.choices = Choices(catalog)
        self._last_change: Row | None = None
        # The log names a deleted choice by its number alone, since its user may have been erased.
        self._numbers = array("q")
        self._users: list[str] = []  # one for each number; "" once that choice is deleted

    def refreshed(self, db: Transaction, catalog: Catalog) -> "ChoiceCache":
        """This cache, or a new one for another catalog or a restored store."""
        cache, changes = self, self._changes(db)
        if not changes or catalog is not self.choices.catalog:
            cache = ChoiceCache(catalog)
            changes = db.query(f"{_CHANGES} ORDER BY number DESC LIMIT 1")
        cache._delete(db, [deleted for _, _, deleted in changes[1:] if deleted is not None])
        cache._add(db)
        cache._last_change = changes[-1] if changes else None
        return cache

    def _changes(self, db: Transaction) -> list[Row]:
        """The last change that was read, and all since. Its random stamp shows a different past."""
        if self._last_change is None:
            return []
        rows = db.query(f"{_CHANGES} WHERE number >= ? ORDER BY number", self._last_change[:1])
        return rows if rows[:1] == [self._last_change] else []

    def _delete(self, db: Transaction, numbers: list[int]) -> None:
        users = set()
        for number in numbers:
            place = bisect_left(self._numbers, number)
            if number in self._numbers[place : place + 1]:
                users.add(self._users[place])
                self._users[place] = ""
        kept = {}
        for user in users:
            where = '"user" = ? AND number <= ?'
            _, _, item_ids = self._read(db, where, db.key_of(user), self._numbers[-1])
            kept[user] = set(item_ids)
        if kept:
            self.choices = self.choices.keeping(kept)

    def _add(self, db: Transaction) -> None:
        last = self._numbers[-1] if self._numbers else 0
        numbers, users, item_ids = self._read(db, "number > ? ORDER BY number", last)
        self.choices = self.choices.added(zip(users, item_ids, strict=True))
        self._numbers.extend(numbers)
        self._users.extend(users)

    def _read(
        self, db: Transaction, where: str, *values: object
    ) -> tuple[list[int], list[str], list[str]]:
        """Some of the catalog's choices: their numbers, users' names and items' present ids."""
        catalog, columns = self.choices.catalog, f"number, {db.user_name}, item, fingerprint"
        query = f"SELECT {columns} FROM choices WHERE catalog = ? AND {where}"
        rows, current_id = db.query(query, [catalog.name, *values]), catalog.fingerprints.current_id
        item_ids = [current_id(item_id, fingerprint) for _, _, item_id, fingerprint in rows]
        return [row[0] for row in rows], [row[1] for row in rows], item_ids
