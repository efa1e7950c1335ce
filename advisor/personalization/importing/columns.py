"""Which column of a file of orders or ratings has which role."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from advisor.catalog import Mask
from advisor.catalog.data_files import word_list
from advisor.catalog.logs.headers import plain_name, without_id
from advisor.catalog.logs.time_columns import are_times_not_ratings
from advisor.catalog.table import Cells, Table
from advisor.errors import AdvisorError, unknown_name

ITEM_ROLES = ("item", "sku", "name")
_ID_ROLES = ("user", "item", "sku", "order")  # a "rating id" is no rating
_UNNAMED = re.compile(r"column \d+")


@dataclass(frozen=True)
class RoleColumns:
    """A table whose columns are looked up by role, such as "user" or "rating"."""

    table: Table
    headers: Mapping[str, str]

    def __contains__(self, role: str) -> bool:
        return role in self.headers

    def __getitem__(self, role: str) -> Cells:
        return self.table.columns[self.headers[role]]

    def blank(self, role: str) -> Mask:
        """Return, for each row, whether its cell in this role is blank or there is none."""
        return self[role].holds("") if role in self else np.ones(len(self.table), np.bool_)

    def text(self, role: str, row: int) -> str:
        """Return the text of one cell."""
        cells = self[role]
        return cells.texts[cells.codes.item(row)]

    def cell_error(self, role: str, rows: Mask, problem: str) -> AdvisorError:
        """Make an error that quotes the first of some rows' cells. `problem` ends with the cure."""
        row = int(rows.argmax())
        return AdvisorError(
            f'{self.table.name}, {self.table.place_of(row)}: "{self.text(role, row)[:60]}" under '
            f'"{self.headers[role]}" {problem}'
        )


def find_columns(table: Table, given: Mapping[str, str]) -> RoleColumns:
    """Give each role a column: the one in `given`, or else one with a usual header.

    A role that is given "" has no column.
    """
    roles = word_list("history")["headers"]
    named = {role: _resolve_header(table, header) for role, header in given.items() if header}
    for role in given:
        if role not in roles:
            raise unknown_name("There is no column role", role, roles)
    is_headerless = all(map(_UNNAMED.fullmatch, table.columns))
    free = [header for header in table.columns if header not in named.values()]
    found = _roles_by_position(table) if is_headerless else _roles_by_header(free)
    # Whoever names the item's column wants no other used for it.
    settled = {*given, *(ITEM_ROLES if named.keys() & set(ITEM_ROLES) else ())}
    headers = {r: h for r, h in found.items() if r not in settled and h in free} | named
    for needed in (("user",), ITEM_ROLES):
        if headers.keys().isdisjoint(needed):
            raise AdvisorError(
                f"{table.name} has no column that I know as the {needed[0]}. Name it with "
                f"--column {needed[0]}=HEADER. Its columns: {', '.join(table.columns)}."
            )
    _check_unambiguous(table, headers, given)
    return RoleColumns(table, {role: headers[role] for role in roles if role in headers})


def _resolve_header(table: Table, given: str) -> str:
    """Return the header that is meant by a header in any case, or by a column's number."""
    numbered = {str(number): header for number, header in enumerate(table.columns, 1)}
    spellings = numbered | {header.casefold(): header for header in table.columns}
    if header := spellings.get(given.strip().casefold()):
        return header
    raise unknown_name(f"{table.name} has no column", given, table.columns)


def _check_unambiguous(table: Table, headers: Mapping[str, str], given: Mapping[str, str]) -> None:
    """Refuse a repeated header, or an unused one that may matter: an import cannot be undone."""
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


def _roles_by_header(headers: list[str]) -> dict[str, str]:
    words = word_list("history")
    # The first of two alike counts, but "Customer ID" tells more than "Customer".
    spelled = {plain_name(header): header for header in reversed(headers)}
    of_ids = spelled | {
        without_id(name): header for name, header in spelled.items() if without_id(name) != name
    }

    def first_of(usual: Mapping[str, list[str]]) -> dict[str, str]:
        """Give each role the header that comes first among its usual names."""
        chosen = {}
        for role, names in usual.items():
            known = of_ids if role in _ID_ROLES else spelled
            if present := [name for name in names if name in known]:
                chosen[role] = known[present[0]]
        return chosen

    found = first_of(words["headers"])
    if not spelled.keys().isdisjoint(words["order_named"]["beside"]):
        found = first_of({"order": [words["order_named"]["header"]]}) | found
    return first_of(words["last_resort"]) | found if found.keys().isdisjoint(ITEM_ROLES) else found


def _roles_by_position(table: Table) -> dict[str, str]:
    """Assume user, item, rating and time, as published data sets have; or no rating."""
    roles = ["user", "item", "rating", "time"]
    cells = list(table.columns.values())
    if len(cells) > 2 and are_times_not_ratings(cells[2].texts):
        roles = ["user", "item", "time", "rating"]
    return dict(zip(roles, table.columns, strict=False))
