"""Which column of a file of orders or ratings has which role."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from advisor.catalog.log_headers import plain_name, without_id
from advisor.catalog.shipped import word_list
from advisor.catalog.table import Cells, Table
from advisor.catalog.table.time_columns import are_times_not_ratings
from advisor.errors import AdvisorError, unknown_name

Mask = NDArray[np.bool_]

ITEM_ROLES = ("item", "sku", "name")
_ID_ROLES = ("user", "item", "sku", "order")  # a "rating id" is no rating
_UNNAMED = re.compile(r"column \d+")


@dataclass(frozen=True)
class Columns:
    """A table, and the header of each role that it has."""

    table: Table
    headers: Mapping[str, str]

    def __contains__(self, role: str) -> bool:
        return role in self.headers

    def __getitem__(self, role: str) -> Cells:
        return self.table.columns[self.headers[role]]

    def blank(self, role: str) -> Mask:
        """For each row, whether it says nothing in this role."""
        return self[role].holds("") if role in self else np.ones(len(self.table), np.bool_)

    def text(self, role: str, row: int) -> str:
        """One cell."""
        cells = self[role]
        return cells.texts[cells.codes.item(row)]

    def bad_cell(self, role: str, rows: Mask, problem: str) -> AdvisorError:
        """The error for the first of some rows. `problem` ends with the cure."""
        row = int(rows.argmax())
        return AdvisorError(
            f'{self.table.name}, {self.table.place_of(row)}: "{self.text(role, row)[:60]}" under '
            f'"{self.headers[role]}" {problem}'
        )


def find_columns(table: Table, given: Mapping[str, str]) -> Columns:
    """`given` has the header of any role, or "" to do without it. The rest go by usual headers."""
    roles = word_list("history")["headers"]
    named = {role: _header_meant(table, header) for role, header in given.items() if header}
    for role in given.keys() - roles.keys():
        raise unknown_name("There is no column role", role, roles)
    is_headerless = all(map(_UNNAMED.fullmatch, table.columns))
    free = [header for header in table.columns if header not in named.values()]
    found = _by_position(table) if is_headerless else _by_header(free)
    # Whoever names the item's column wants no other used for it.
    settled = {*given, *(ITEM_ROLES if named.keys() & set(ITEM_ROLES) else ())}
    headers = {r: h for r, h in found.items() if r not in settled and h in free} | named
    for needed in (("user",), ITEM_ROLES):
        if headers.keys().isdisjoint(needed):
            raise AdvisorError(
                f"{table.name} has no column that I know as the {needed[0]}. Name it with "
                f"--column {needed[0]}=HEADER. Its columns: {', '.join(table.columns)}."
            )
    _refuse_doubts(table, headers, given)
    return Columns(table, {role: headers[role] for role in roles if role in headers})


def _header_meant(table: Table, given: str) -> str:
    """A header in any case, or a column's number."""
    numbered = {str(number): header for number, header in enumerate(table.columns, 1)}
    spellings = numbered | {header.casefold(): header for header in table.columns}
    if header := spellings.get(given.strip().casefold()):
        return header
    raise unknown_name(f"{table.name} has no column", given, table.columns)


def _refuse_doubts(table: Table, headers: Mapping[str, str], given: Mapping[str, str]) -> None:
    """An import cannot be taken back, so a column that may matter is asked about."""
    repeated = {repeat.header.casefold(): repeat for repeat in table.repeats}
    for role, header in headers.items():
        if role not in given and (repeat := repeated.get(header.casefold())):
            raise AdvisorError(
                f'{table.name} has "{header}" in columns {repeat.first} and {repeat.later}. '
                f'Choose with --column {role}="{header}" or --column {role}="{repeat.renamed}".'
            )
    for role, hints in word_list("event_headers")["hints"]["strong"].items():
        unused = (header for header in table.columns if header not in headers.values())
        hinted = [header for header in unused if set(hints) & set(plain_name(header).split())]
        if hinted and role not in headers and role not in given:
            raise AdvisorError(
                f'{table.name} may have the {role} under "{hinted[0]}". Use it with '
                f'--column {role}="{hinted[0]}", or do without with --column {role}='
            )


def _by_header(headers: list[str]) -> dict[str, str]:
    words = word_list("history")
    # The first of two alike counts, but "Customer ID" tells more than "Customer".
    spelled = {plain_name(header): header for header in reversed(headers)}
    of_ids = spelled | {
        without_id(name): header for name, header in spelled.items() if without_id(name) != name
    }

    def first_of(usual: Mapping[str, list[str]]) -> dict[str, str]:
        known = {role: of_ids if role in _ID_ROLES else spelled for role in usual}
        return {r: known[r][n] for r, names in usual.items() for n in names[::-1] if n in known[r]}

    found = first_of(words["headers"])
    if not spelled.keys().isdisjoint(words["order_named"]["beside"]):
        found = first_of({"order": [words["order_named"]["header"]]}) | found
    return first_of(words["last_resort"]) | found if found.keys().isdisjoint(ITEM_ROLES) else found


def _by_position(table: Table) -> dict[str, str]:
    """Published data sets have user, item, rating and time, or leave the rating out."""
    roles = ["user", "item", "rating", "time"]
    for third in list(table.columns.values())[2:3]:
        if are_times_not_ratings(third.texts):
            roles = ["user", "item", "time", "rating"]
    return dict(zip(roles, table.columns, strict=False))
