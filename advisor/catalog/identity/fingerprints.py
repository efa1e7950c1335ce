"""Finding an item again in a later version of its catalog, where its id may name another.

A fingerprint is kept with each stored id. An item is the same if two of three things agree: its id,
its name and its other cells. Once ids have shifted, the id no longer counts, and a name that no
other item has is enough.
"""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from advisor.catalog.contents import Contents
from advisor.catalog.geography.user_distance import DISTANCE
from advisor.catalog.schema import Role

_CACHED = 100_000


class _Fingerprint(NamedTuple):
    name: str
    is_name_unique: bool
    cells: int  # a checksum
    last_id: str  # of the catalog's last row, which any renumbering moves
    last_name: int  # a checksum


class Fingerprints:
    """The fingerprints of one version's items, and the lookup of those from any version."""

    def __init__(self, contents: Contents, row_of: Callable[[str], int | None]) -> None:
        self._contents, self._row_of = contents, row_of
        self._columns = [column for name, column in contents.shown.items() if name != DISTANCE]
        # Without an id column, ids are made from names, and so never pass to another item.
        self._has_own_ids = bool(contents.schema.with_role(Role.ID))
        self.of = lru_cache(_CACHED)(self._fingerprint)
        self.current_id = lru_cache(_CACHED)(self._current_id)
        self._rows_by_cells = lru_cache(_CACHED)(self._namesakes_by_cells)

    def _fingerprint(self, item_id: str) -> str | None:
        """Return the fingerprint to store with an id, or None if it needs none."""
        if not self._has_own_ids or (row := self._row_of(item_id)) is None:
            return None
        ids, names = self._contents.ids, self._contents.names
        name, last = names[row], len(ids) - 1
        # A name that was made up for a nameless item holds its id, and so tells nothing.
        is_unique = bool(self._contents.schema.with_role(Role.NAME)) and self._is_unique(name)
        taken = _Fingerprint(
            name, is_unique, self._cells_checksum(row), ids[last], _checksum(names[last])
        )
        return json.dumps(taken, ensure_ascii=False, separators=(",", ":"))

    def _current_id(self, item_id: str, fingerprint: str | None) -> str:
        """Return the id that an item has now. If the item is gone, the id names nothing."""
        if fingerprint is None:
            return item_id
        stored, row = _Fingerprint(*json.loads(fingerprint)), self._row_of(item_id)
        if (found := self._find(stored, row)) is not None:
            return self._contents.ids[found]
        return item_id if row is None else f"{item_id} (formerly {stored.name})"

    def _find(self, stored: _Fingerprint, row: int | None) -> int | None:
        """Return the item's row, if it is still there. `row` is the one that has its old id."""
        have_shifted = self._have_ids_shifted(stored)
        if row is not None and self._contents.names[row] == stored.name:
            is_name_enough = stored.is_name_unique or not have_shifted
            if is_name_enough or self._cells_checksum(row) == stored.cells:
                return row
        if have_shifted:
            return self._find_after_shift(stored)
        if row is None and not stored.is_name_unique:
            return None  # it was deleted, though others may be just like it
        if (twin := self._find_by_name_and_cells(stored)) is not None:
            return twin
        was_renamed = row is not None and self._cells_checksum(row) == stored.cells
        return row if was_renamed else None

    def _find_after_shift(self, stored: _Fingerprint) -> int | None:
        if (twin := self._find_by_name_and_cells(stored)) is not None:
            return twin
        is_name_enough = stored.is_name_unique and self._is_unique(stored.name)
        return self._contents.names.find(stored.name) if is_name_enough else None

    def _find_by_name_and_cells(self, stored: _Fingerprint) -> int | None:
        return self._rows_by_cells(stored.name).get(stored.cells)

    def _have_ids_shifted(self, stored: _Fingerprint) -> bool:
        row = self._row_of(stored.last_id)
        return row is None or _checksum(self._contents.names[row]) != stored.last_name

    def _is_unique(self, name: str) -> bool:
        return bool(name) and len(self._contents.names.find_all(name, most=2)) == 1

    def _namesakes_by_cells(self, name: str) -> dict[int, int]:
        return {self._cells_checksum(row): row for row in self._contents.names.find_all(name)}

    def _cells_checksum(self, row: int) -> int:
        """Return a checksum of a row that survives renaming and reordering the columns."""
        return _checksum("\0".join(sorted(str(column.value_at(row)) for column in self._columns)))


def _checksum(text: str) -> int:
    return crc32(text.encode())
