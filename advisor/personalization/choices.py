"""Who has chosen which item, over all the users of a catalog."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from advisor.catalog import Catalog, Floats, Rows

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
    numbers: Mapping[str, int] = field(default_factory=dict)  # of the users
    users: Rows = field(default_factory=_no_rows)  # one number for each of `rows`
    rows: Rows = field(default_factory=_no_rows)

    def __len__(self) -> int:
        return len(self.rows)

    def added(self, choices: Iterable[Choice]) -> "Choices":
        """These choices too, apart from any of an item that the catalog no longer has."""
        given = list(choices)
        known = rows_by_id(self.catalog, {item_id for _, item_id in given})
        if not known:
            return self
        numbers, size = dict(self.numbers), len(self.catalog)
        pairs = {
            numbers.setdefault(user, len(numbers)) * size + known[item_id]
            for user, item_id in given
            if item_id in known
        }
        old, new = self.users * size + self.rows, np.sort(np.fromiter(pairs, np.intp))
        new = new[old.searchsorted(new) == old.searchsorted(new, side="right")]
        users, rows = np.divmod(np.insert(old, old.searchsorted(new), new), size)
        return Choices(self.catalog, numbers, users, rows)

    @cached_property
    def popularity(self) -> Rows:
        """How many users have chosen the item in each row of the catalog."""
        return np.bincount(self.rows, minlength=len(self.catalog))

    @cached_property
    def unshared(self) -> int:
        """How many items only one user has chosen."""
        return int((np.unique(self.rows, return_counts=True)[1] == 1).sum())

    @cached_property
    def sizes(self) -> Rows:
        """How many items each user has chosen, by the user's number."""
        return np.bincount(self.users, minlength=len(self.numbers))

    def overlaps(self, rows: Rows) -> Rows:
        """How many of these items each user has chosen."""
        sharing = self.users[np.isin(self.rows, rows, kind="table")]
        return np.bincount(sharing, minlength=len(self.numbers))

    def votes(self, weights: Floats) -> Floats:
        """For each row of the catalog, the total weight of the users who have chosen it."""
        votes = np.bincount(self.rows, weights.take(self.users), len(self.catalog))
        return votes.astype(float, copy=False)
