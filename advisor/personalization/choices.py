"""Who has chosen which item, over all the users of a catalog."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from advisor.catalog import Catalog, Floats, Rows
from advisor.personalization.stable_ids import StableIds

Choice = tuple[str, str]  # a user, and an item's id
_FEW_IDS = 50  # up to so many, looking each up is quicker than scanning the catalog


class DatedChoice(NamedTuple):
    """A user's choice of an item. `time` is in seconds since 1970, if an import gave one."""

    user: str
    item_id: str
    time: float | None = None
    fingerprint: str | None = None  # of the item, as the catalog had it then

    def with_fingerprint(self, catalog: Catalog) -> "DatedChoice":
        """Return the choice with its item's present fingerprint, ready to be stored."""
        return DatedChoice(
            self.user, self.item_id, self.time, catalog.fingerprints.of(self.item_id)
        )

    def with_current_id(self, catalog: Catalog) -> "DatedChoice":
        """Return the choice with the id that its item has in this version of the catalog."""
        item_id = catalog.fingerprints.current_id(self.item_id, self.fingerprint)
        return self if item_id == self.item_id else self._replace(item_id=item_id)


def rows_by_id(catalog: Catalog, item_ids: Collection[str]) -> dict[str, int]:
    """Return the catalog's row for each of the ids, leaving out those that it lacks."""
    if len(item_ids) <= _FEW_IDS:
        return {key: row for key in item_ids if (row := catalog.row_of(key)) is not None}
    return {key: row for row, key in enumerate(catalog.contents.ids.unpack()) if key in item_ids}


def _no_rows() -> Rows:
    return np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class Choices:
    """An immutable, sparse user-item matrix: user number `users[i]` chose the item in `rows[i]`.

    A user counts once for an item, however often they chose it. Users are numbered from 0 in the
    order of their first choice. The pairs are sorted by user and then by row, so the arrays are
    the same whether the choices came all at once or one by one.
    """

    catalog: Catalog
    users: Rows = field(default_factory=_no_rows)  # one number for each of `rows`
    rows: Rows = field(default_factory=_no_rows)
    # A user's id stays when another user goes. Their number is its index in the ascending `_ids`.
    _id_of: StableIds = field(default_factory=StableIds)
    _ids: Rows = field(default_factory=_no_rows)

    def __len__(self) -> int:
        return len(self.rows)

    def with_choices(self, choices: Iterable[Choice]) -> "Choices":
        """Return a copy with more choices. Those of items that the catalog lacks are ignored."""
        given = list(choices)
        known = rows_by_id(self.catalog, {item_id for _, item_id in given})
        if not known:
            return self
        names = [user for user, item_id in given if item_id in known]
        id_by_name = {name: self._id_of.get(name) for name in dict.fromkeys(names)}
        newcomers = [name for name, user_id in id_by_name.items() if user_id is None]
        fresh = np.arange(len(newcomers)) + self._ids.max(initial=-1) + 1
        id_by_name.update(zip(newcomers, fresh.tolist(), strict=True))
        ids, size = np.append(self._ids, fresh), len(self.catalog)
        # Each pair becomes one integer, user × size + row, so that sorted arrays can be merged.
        pairs = ids.searchsorted(np.fromiter(map(id_by_name.get, names), np.intp)) * size
        pairs = np.sort(pairs + [known[item_id] for _, item_id in given if item_id in known])
        old = self.users * size + self.rows
        places = old.searchsorted(pairs)
        is_new = (places == old.searchsorted(pairs, "right")) & (np.diff(pairs, prepend=-1) > 0)
        users = np.insert(self.users, places[is_new], pairs[is_new] // size)
        rows = np.insert(self.rows, places[is_new], pairs[is_new] % size)
        return Choices(self.catalog, users, rows, self._id_of.with_changes(id_by_name), ids)

    def keep_only(self, kept: Mapping[str, Collection[str]]) -> "Choices":
        """Return a copy in which each given user has only their choices of the given item ids.

        A user with none left is removed, and later users' numbers move down.
        """
        stays, gone = np.ones(len(self), bool), {}
        for user in kept:
            if (user_id := self._id_of.get(user)) is None:
                continue
            number = self._ids.searchsorted(user_id)
            own = slice(*self.users.searchsorted([number, number + 1]))
            rows = list(rows_by_id(self.catalog, kept[user]).values())
            stays[own] = np.isin(self.rows[own], rows)
            if not stays[own].any():
                gone[user] = number
        users, numbers = self.users[stays], np.array(sorted(gone.values()), np.intp)
        for start in users.searchsorted(numbers):
            users[start:] -= 1
        id_of = self._id_of.with_changes(dict.fromkeys(gone))
        ids = np.delete(self._ids, numbers)
        return Choices(self.catalog, users, self.rows[stays], id_of, ids)

    @property
    def user_count(self) -> int:
        """The number of users who have chosen something."""
        return len(self._ids)

    @cached_property
    def popularity(self) -> Rows:
        """For each row of the catalog, the number of users who have chosen its item."""
        return np.bincount(self.rows, minlength=len(self.catalog))

    @cached_property
    def singleton_count(self) -> int:
        """The number of items that exactly one user has chosen."""
        return int(np.count_nonzero(self.popularity == 1))

    @cached_property
    def items_per_user(self) -> Rows:
        """For each user, the number of items that they have chosen."""
        return np.bincount(self.users, minlength=self.user_count)

    def overlaps(self, rows: Rows) -> Rows:
        """Count, for each user, how many of the items in `rows` they have chosen."""
        is_given = np.zeros(len(self.catalog), bool)
        is_given[rows] = True
        sharing = self.users.compress(is_given.take(self.rows))
        return np.bincount(sharing, minlength=self.user_count)

    def votes(self, weights: Floats) -> Floats:
        """Sum, for each row of the catalog, the weights of the users who have chosen its item."""
        votes = np.bincount(self.rows, weights.take(self.users), len(self.catalog))
        return votes.astype(float, copy=False)
