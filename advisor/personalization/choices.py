"""Who has chosen which item, over all the users of a catalog."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from advisor.catalog import Catalog, Floats, Rows
from advisor.personalization.serials import Serials

Choice = tuple[str, str]  # a user, and an item's id
_FEW_IDS = 50  # are each searched for sooner than all the catalog's ids are indexed


class DatedChoice(NamedTuple):
    """An imported choice. `time` is in seconds since 1970, if its file gave one."""

    user: str
    item_id: str
    time: float | None = None
    fingerprint: str | None = None  # of the item, as the catalog had it then

    def with_fingerprint(self, catalog: Catalog) -> "DatedChoice":
        """The choice, ready to be stored."""
        return DatedChoice(
            self.user, self.item_id, self.time, catalog.fingerprints.of(self.item_id)
        )

    def in_edition(self, catalog: Catalog) -> "DatedChoice":
        """The choice with its item under the id that it has in this edition of the catalog."""
        item_id = catalog.fingerprints.current_id(self.item_id, self.fingerprint)
        return self if item_id == self.item_id else self._replace(item_id=item_id)


def rows_by_id(catalog: Catalog, item_ids: Collection[str]) -> dict[str, int]:
    """The row of each of the ids that the catalog has."""
    if len(item_ids) <= _FEW_IDS:
        return {key: row for key in item_ids if (row := catalog.row_of(key)) is not None}
    return {key: row for row, key in enumerate(catalog.contents.ids.unpack()) if key in item_ids}


def _no_rows() -> Rows:
    return np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class Choices:
    """Each user counts once for an item, however often they chose it.

    Users are numbered by their first choice. The pairs are sorted by user and then by row, so the
    arrays are the same whether the choices came all at once or one by one.
    """

    catalog: Catalog
    users: Rows = field(default_factory=_no_rows)  # one number for each of `rows`
    rows: Rows = field(default_factory=_no_rows)
    # A user's serial stays when another user goes, and their number is its place among them all.
    _serial_of: Serials = field(default_factory=Serials)
    _serials: Rows = field(default_factory=_no_rows)

    def __len__(self) -> int:
        return len(self.rows)

    def added(self, choices: Iterable[Choice]) -> "Choices":
        """These choices too, apart from any of an item that the catalog no longer has."""
        given = list(choices)
        known = rows_by_id(self.catalog, {item_id for _, item_id in given})
        if not known:
            return self
        names = [user for user, item_id in given if item_id in known]
        own = {name: self._serial_of.get(name) for name in dict.fromkeys(names)}
        newcomers = [name for name, serial in own.items() if serial is None]
        fresh = np.arange(len(newcomers)) + self._serials.max(initial=-1) + 1
        own.update(zip(newcomers, fresh.tolist(), strict=True))
        serials, size = np.append(self._serials, fresh), len(self.catalog)
        pairs = serials.searchsorted(np.fromiter(map(own.get, names), np.intp)) * size
        pairs = np.sort(pairs + [known[item_id] for _, item_id in given if item_id in known])
        old = self.users * size + self.rows
        places = old.searchsorted(pairs)
        is_new = (places == old.searchsorted(pairs, "right")) & (np.diff(pairs, prepend=-1) > 0)
        users = np.insert(self.users, places[is_new], pairs[is_new] // size)
        rows = np.insert(self.rows, places[is_new], pairs[is_new] % size)
        return Choices(self.catalog, users, rows, self._serial_of.changed(own), serials)

    def keeping(self, kept: Mapping[str, Collection[str]]) -> "Choices":
        """Of some users' choices, only those of the given items. A user with none left is gone."""
        stays, gone = np.ones(len(self), bool), {}
        for user in kept:
            if (serial := self._serial_of.get(user)) is None:
                continue
            number = self._serials.searchsorted(serial)
            own = slice(*self.users.searchsorted([number, number + 1]))
            rows = list(rows_by_id(self.catalog, kept[user]).values())
            stays[own] = np.isin(self.rows[own], rows)
            if not stays[own].any():
                gone[user] = number
        users, numbers = self.users[stays], np.array(sorted(gone.values()), np.intp)
        for start in users.searchsorted(numbers):
            users[start:] -= 1
        serial_of = self._serial_of.changed(dict.fromkeys(gone))
        serials = np.delete(self._serials, numbers)
        return Choices(self.catalog, users, self.rows[stays], serial_of, serials)

    @property
    def user_count(self) -> int:
        """How many users have chosen something."""
        return len(self._serials)

    @cached_property
    def numbers(self) -> Mapping[str, int]:
        """Each user's number, by name."""
        serials = self._serial_of.to_dict()
        return {
            user: number for number, user in enumerate(sorted(serials, key=serials.__getitem__))
        }

    @cached_property
    def popularity(self) -> Rows:
        """How many users have chosen the item in each row of the catalog."""
        return np.bincount(self.rows, minlength=len(self.catalog))

    @cached_property
    def unshared(self) -> int:
        """How many items only one user has chosen."""
        return int(np.count_nonzero(self.popularity == 1))

    @cached_property
    def sizes(self) -> Rows:
        """How many items each user has chosen, by the user's number."""
        return np.bincount(self.users, minlength=self.user_count)

    def overlaps(self, rows: Rows) -> Rows:
        """How many of these items each user has chosen."""
        is_given = np.zeros(len(self.catalog), bool)
        is_given[rows] = True
        sharing = self.users.compress(is_given.take(self.rows))
        return np.bincount(sharing, minlength=self.user_count)

    def votes(self, weights: Floats) -> Floats:
        """For each row of the catalog, the total weight of the users who have chosen it."""
        votes = np.bincount(self.rows, weights.take(self.users), len(self.catalog))
        return votes.astype(float, copy=False)
