"""Turning a file of orders or ratings into choices, and reporting the rows that are left out."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from advisor.catalog import Catalog, Mask
from advisor.catalog.table import Cells, read_table
from advisor.errors import AdvisorError
from advisor.personalization.choices import DatedChoice
from advisor.personalization.importing import items
from advisor.personalization.importing.columns import RoleColumns, find_columns
from advisor.personalization.importing.dates import oldest_first, read_dates
from advisor.personalization.importing.orders import fill_order_rows, find_non_choices
from advisor.personalization.importing.ratings import GOOD_BY_TOP, read_ratings, scale_top
from advisor.personalization.importing.users import read_users

# Why rows are left out, the roles whose cells show it, and those rows.
Exclusion = tuple[str, tuple[str, ...], Mask]

_ORDER_REASONS = {
    "status": "not a choice by its status",
    "cancelled": "cancelled",
    "quantity": "a quantity of 0 or less",
}
_ITEM_REASONS = {
    items.UNKNOWN: "not in the catalog",
    items.AMBIGUOUS: "several items have that name or SKU",
    items.CONFLICTING: "its columns name different items",
}


class LeftOut(NamedTuple):
    """The rows that were left out for one reason. `first` and `cell` show the first of them."""

    reason: str
    rows: int
    first: str
    cell: str


@dataclass(frozen=True)
class ParsedChoices:
    """A file's choices, oldest first, and how they were found."""

    choices: list[DatedChoice]
    rows: int
    columns: Mapping[str, str]  # the header of each role
    matched_by: Mapping[str, int]  # how many choices
    left_out: list[LeftOut]
    good: float | None  # the least rating that counted
    scale: int | None  # the top of the scale, if `good` was worked out from it


def read_choices(
    path: Path,
    catalog: Catalog,
    *,
    headers: Mapping[str, str] | None = None,
    good: float | None = None,
    day_first: bool | None = None,
) -> ParsedChoices:
    """Read a file of orders or ratings. Each row is one choice, or is left out for a reason.

    Args:
        path: The file.
        catalog: The catalog whose items the rows name.
        headers: The header of any role's column, or "" to do without. The rest are inferred.
        good: The least rating that counts as a choice. By default it follows from the scale.
        day_first: Whether 01/02 is in February. By default it is inferred.

    Raises:
        AdvisorError: If a column or a cell is unclear, or no row is a choice.
    """
    table = read_table(path.expanduser(), headerless=[""], lenient=True)
    columns = fill_order_rows(find_columns(table, headers or {}))
    users, matches = read_users(columns), items.match_items(columns, catalog)
    times = read_dates(columns, day_first)
    exclusions, scale = list(_exclusions(columns, users, matches)), None
    if "rating" in columns:
        ratings = read_ratings(columns)
        if good is None:
            scale = scale_top(columns, ratings)
            good = GOOD_BY_TOP[scale]
        exclusions += [
            ("no rating", (), np.isnan(ratings)),
            (f"rated below {good:g}", ("rating",), ~(ratings >= good)),
        ]
    elif good is not None:
        raise AdvisorError(
            f"--good needs ratings, and {table.name} has no column that I know as the rating. "
            "Name it with --column rating=HEADER."
        )
    kept, left_out = _filter_rows(columns, exclusions)
    in_order = oldest_first(times)
    rows = in_order[kept[in_order]]
    ids = np.array(catalog.contents.ids.unpack(), object)[matches.rows[rows]]
    names = np.array(users.texts, object)[users.codes[rows]]
    seconds = (None if math.isnan(time) else time for time in times[rows].tolist())
    counts = np.bincount(matches.methods[rows]).tolist()
    return ParsedChoices(
        list(map(DatedChoice, names.tolist(), ids.tolist(), seconds)),
        len(table) + len(table.skipped),
        columns.headers,
        {
            method: count
            for method, count in zip(items.MATCH_METHODS, counts, strict=False)
            if count
        },
        left_out,
        good,
        scale,
    )


def _exclusions(
    columns: RoleColumns, users: Cells, matches: items.ItemMatches
) -> Iterator[Exclusion]:
    for role, rows in find_non_choices(columns):
        yield _ORDER_REASONS[role], (role,), rows
    yield "no user", ("user",), users.holds("")
    for mark, reason in _ITEM_REASONS.items():
        yield reason, ("name", "item", "sku"), matches.rows == mark


def _filter_rows(columns: RoleColumns, exclusions: list[Exclusion]) -> tuple[Mask, list[LeftOut]]:
    """Return which rows are kept, and report each other row under its first reason."""
    table = columns.table
    kept = np.ones(len(table), np.bool_)
    left_out = []
    if table.skipped:
        place = f"{table.unit} {table.skipped[0]}"
        left_out.append(LeftOut("too many or too few cells", len(table.skipped), place, ""))
    for reason, roles, excluded in exclusions:
        if len(rows := np.flatnonzero(kept & excluded).tolist()):
            cells = (columns.text(role, rows[0]) for role in roles if role in columns)
            first = table.place_of(rows[0]), next(filter(None, cells), "")[:60]
            left_out.append(LeftOut(reason, len(rows), *first))
            kept &= ~excluded
    if not kept.any():
        reasons = "; ".join(f"{each.reason}: {each.rows:,}" for each in left_out)
        raise AdvisorError(
            f"No row of {table.name} is a choice ({reasons}). Check the file and --catalog, "
            "or change what counts with --column and --good."
        )
    return kept, left_out
