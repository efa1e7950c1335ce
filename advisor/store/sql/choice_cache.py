"""A process's copy of everyone's choices, which it keeps up to date by reading what changed."""

from array import array
from bisect import bisect_left

from advisor.catalog import Catalog
from advisor.personalization.choices import Choices
from advisor.store.sql.database import Row, Transaction

_CHANGES = "SELECT number, stamp, deleted FROM choice_changes"


class ChoiceCache:
    """A copy of one catalog's rows in the table `choices`. It serves one thread at a time."""

    def __init__(self, catalog: Catalog) -> None:
        self.choices = Choices(catalog)
        self._last_change: Row | None = None
        # The log names a deleted choice by its number alone, since its user may have been erased.
        self._numbers = array("q")
        self._users: list[str] = []  # one for each number; "" once that choice is deleted

    def refresh(self, db: Transaction, catalog: Catalog) -> "ChoiceCache":
        """Apply the logged changes, and return the cache to use from now on.

        That is a new one if the catalog is another object, or the store was restored from a backup.
        """
        cache, changes = self, self._changes(db)
        if not changes or catalog is not self.choices.catalog:
            cache = ChoiceCache(catalog)
            changes = db.query(f"{_CHANGES} ORDER BY number DESC LIMIT 1")
        cache._delete(db, [deleted for _, _, deleted in changes[1:] if deleted is not None])
        cache._add(db)
        cache._last_change = changes[-1] if changes else None
        return cache

    def _changes(self, db: Transaction) -> list[Row]:
        """Return the last change that was read and all since, or [] if the log was replaced.

        A restored backup may reuse the change's number, but not its random stamp.
        """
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
            _, _, item_ids = self._read(db, where, db.user_key(user), self._numbers[-1])
            kept[user] = set(item_ids)
        if kept:
            self.choices = self.choices.keep_only(kept)

    def _add(self, db: Transaction) -> None:
        last = self._numbers[-1] if self._numbers else 0
        numbers, users, item_ids = self._read(db, "number > ? ORDER BY number", last)
        self.choices = self.choices.with_choices(zip(users, item_ids, strict=True))
        self._numbers.extend(numbers)
        self._users.extend(users)

    def _read(
        self, db: Transaction, where: str, *values: object
    ) -> tuple[list[int], list[str], list[str]]:
        """Return the numbers, user names and present item ids of the choices that meet `where`."""
        catalog, columns = self.choices.catalog, f"number, {db.user_name_sql}, item, fingerprint"
        query = f"SELECT {columns} FROM choices WHERE catalog = ? AND {where}"
        rows, current_id = db.query(query, [catalog.name, *values]), catalog.fingerprints.current_id
        item_ids = [current_id(item_id, fingerprint) for _, _, item_id, fingerprint in rows]
        return [row[0] for row in rows], [row[1] for row in rows], item_ids
