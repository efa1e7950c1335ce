"""Each item's id: the table's own, or one that comes out the same when the table is read again."""

from collections import Counter
from hashlib import blake2s

import numpy as np

from advisor.catalog.data_files import word_list
from advisor.catalog.schema import Role, Schema
from advisor.catalog.semantics.headers import header_words, phrases_in
from advisor.catalog.table import Cells, Table
from advisor.errors import AdvisorError


def item_ids(table: Table, schema: Schema, names: list[str]) -> list[str]:
    """Return each item's id.

    An item without one is known by its name. Items that share a name add a digest of their cells.
    """
    ids = [""] * len(table)
    for column in schema.with_role(Role.ID):
        ids = _own_ids(table, column, schema.with_role(Role.NAME))
    if all(ids):
        return ids
    counts = Counter(names)
    taken = set(ids)
    copies: Counter[str] = Counter()
    identifying = _identifying_columns(table, schema)
    for row in (row for row, item_id in enumerate(ids) if not item_id):
        base = name = names[row]
        if not name or counts[name] > 1 or name in taken:
            cells = "\0".join(cells.texts[cells.codes[row]] for cells in identifying)
            digest = blake2s(cells.casefold().encode(), digest_size=4).hexdigest()
            base = f"{name} #{digest}".strip()
        copies[base] += 1
        ids[row] = base if copies[base] == 1 else f"{base}-{copies[base]}"
    return ids


def find_id_clash(table: Table, column: str, name_columns: list[str]) -> tuple[int, int] | None:
    """Return two rows that have one id but different names, if there are any."""
    cells = table.columns[column]
    compared = [table.columns[name].codes for name in name_columns or table.columns]
    firsts: dict[int, int] = {}
    for row in _repeated_rows(cells):
        first = firsts.setdefault(cells.codes.item(row), row)
        if any(codes[first] != codes[row] for codes in compared):
            return first, row
    return None


def _own_ids(table: Table, column: str, name_columns: list[str]) -> list[str]:
    """Return the table's ids, with a number added for an item that is listed again."""
    cells = table.columns[column]
    ids = cells.by_row()
    if clash := find_id_clash(table, column, name_columns):
        first, second = map(table.place_of, clash)
        raise AdvisorError(
            f'{table.name} has the id "{ids[clash[0]]}" on {first} and again on {second}. '
            f'Remove one, or give "{column}" the role "show" in a --schema file.'
        )
    copies: Counter[str] = Counter()
    for row in _repeated_rows(cells):
        copies[ids[row]] += 1
        if copies[ids[row]] > 1:
            ids[row] += f" #{copies[ids[row]]}"
    return ids


def _repeated_rows(cells: Cells) -> list[int]:
    if len(cells.texts) == len(cells.codes):
        return []
    repeats = (np.bincount(cells.codes) > 1)[cells.codes] & ~cells.holds("")
    rows: list[int] = np.flatnonzero(repeats).tolist()
    return rows


def _identifying_columns(table: Table, schema: Schema) -> list[Cells]:
    """Return the columns that say where an item is, since they change least, or else all."""
    names = sorted(name for name in table.columns if schema.columns[name].role is not Role.IGNORE)
    keys = schema.with_role(Role.ID, Role.NAME)
    places = [name for name in names if name not in keys and _is_about_location(name)]
    return [table.columns[name] for name in places or names]


def _is_about_location(header: str) -> bool:
    phrases, listed = phrases_in(" ".join(header_words(header))), word_list("headers")
    words, unless = listed["whereabouts"]["words"], listed["whereabouts"]["unless"]
    return not phrases.isdisjoint(words) and phrases.isdisjoint(unless)
