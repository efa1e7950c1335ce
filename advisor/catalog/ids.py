"""Each item's id: the table's own, or one that comes out the same when the table is read again."""

from collections import Counter
from hashlib import blake2s

import numpy as np

from advisor.catalog.schema import Role, Schema
from advisor.catalog.table import Cells, Table
from advisor.catalog.topics import topic_of
from advisor.errors import AdvisorError


def item_ids(table: Table, schema: Schema, names: list[str]) -> list[str]:
    """An item without an id is known by its name. Namesakes add a digest of where they are."""
    ids = [""] * len(table)
    for column in schema.with_role(Role.ID):
        _refuse_repeats(table, column)
        ids = table.columns[column].by_row()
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
            base = (
                f"{name} #{blake2s(cells.casefold().encode(), digest_size=4).hexdigest()}".strip()
            )
        copies[base] += 1
        ids[row] = base if copies[base] == 1 else f"{base}-{copies[base]}"
    return ids


def _refuse_repeats(table: Table, column: str) -> None:
    cells = table.columns[column]
    counts = np.bincount(cells.codes)
    for code in np.flatnonzero(counts > 1).tolist():
        if cells.texts[code]:
            first, second = map(table.place_of, np.flatnonzero(cells.codes == code)[:2].tolist())
            raise AdvisorError(
                f'{table.name} has the id "{cells.texts[code]}" on {first} and again on {second}. '
                f'Remove one, or give "{column}" the role "show" in a --schema file.'
            )


def _identifying_columns(table: Table, schema: Schema) -> list[Cells]:
    """Those that say where an item is, since they change least; failing those, all."""
    names = sorted(
        name for name, column in schema.columns.items() if column.role is not Role.IGNORE
    )
    places = [
        n
        for n in names
        if topic_of(schema.columns[n].label, None).name in ("address", "place", "coordinates")
    ]
    return [table.columns[name] for name in places or names]
