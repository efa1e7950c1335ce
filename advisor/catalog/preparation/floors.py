"""Turning floors as property listings write them, "Ground out of 4" or "3rd of 5", into numbers."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from advisor.catalog.attribute import Kind
from advisor.catalog.data_files import word_list
from advisor.catalog.schema import Role
from advisor.catalog.semantics.headers import label_of
from advisor.catalog.table import Cells, Table

TOTAL_FLOORS = "total floors"  # the column that is added for the height of the building
_FLOOR = re.compile(
    r"(?:(-?\d+)(?:st|nd|rd|th)?|([a-z ]+?))(?: floor)?(?:(?: out of | of | ?/ ?)(\d+))?"
)
_NEARLY_ALL = 0.9  # of the distinct texts


def with_floors(table: Table, stated: Mapping[str, Mapping[str, Any]]) -> Table:
    """Turn a table's floors into numbers, unless a schema has `stated` that they are not."""
    keys_of = {name.strip().casefold(): keys for name, keys in stated.items()}
    columns = dict(table.columns)
    for name, cells in table.columns.items():
        is_floor = label_of(name) in word_list("figures")["floors"]["labels"]
        if is_floor and _may_be_numbers(keys_of.get(name.casefold(), {})):
            floors, totals = _split(cells)
            columns[name] = floors
            if totals and TOTAL_FLOORS not in map(label_of, columns):
                columns[TOTAL_FLOORS] = totals
    return replace(table, columns=columns)


def _may_be_numbers(keys: Mapping[str, Any]) -> bool:
    is_read = keys.get("role", Role.ASK) in (Role.ASK, Role.FILTER) and "order" not in keys
    return is_read and keys.get("kind", Kind.NUMBER) is Kind.NUMBER


def _split(cells: Cells) -> tuple[Cells, Cells | None]:
    """Return the floors, and the building's total if given. Other cells, such as "Oak", stay."""
    read = {text: found for text in cells.texts if (found := _floor_in(text))}
    if len(read) < _NEARLY_ALL * sum(map(bool, cells.texts)):
        return cells, None
    floors, totals = zip(*(read.get(text, (text, "")) for text in cells.texts), strict=True)
    return cells.replace_texts(floors), cells.replace_texts(totals) if any(totals) else None


def _floor_in(text: str) -> tuple[str, str] | None:
    if not (match := _FLOOR.fullmatch(text.casefold())):
        return None
    number = match[1] or word_list("figures")["floors"]["named"].get(match[2])
    return None if number is None else (str(int(number)), match[3] or "")
