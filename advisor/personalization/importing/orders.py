"""Orders that take several rows, and those that came to nothing."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from advisor.catalog import Mask, Rows
from advisor.catalog.attribute import value_key
from advisor.catalog.data_files import word_list
from advisor.catalog.quantities.amounts import read_amounts
from advisor.catalog.table import Cells
from advisor.personalization.importing.columns import RoleColumns

_OF_A_WHOLE_ORDER = ("user", "time", "status", "cancelled")


def fill_order_rows(columns: RoleColumns) -> RoleColumns:
    """Copy each order's buyer, date and status to all its rows, as an export may give them once."""
    if "order" not in columns and ("time" not in columns or "rating" in columns):
        return columns
    orders = _order_numbers(columns)
    filled = {
        header: _fill_blanks(columns[role], orders)
        for role, header in columns.headers.items()
        if role in _OF_A_WHOLE_ORDER
    }
    return replace(columns, table=replace(columns.table, columns=columns.table.columns | filled))


def _order_numbers(columns: RoleColumns) -> Rows:
    """Number each row's order. A row with no order, user or time continues the one above."""
    rows = np.arange(len(columns.table))
    unnumbered = columns.blank("order")
    own = rows
    if "order" in columns:
        own = np.where(unnumbered, rows, len(rows) + columns["order"].codes)
    continues = unnumbered & columns.blank("user") & columns.blank("time")
    return own[np.maximum.accumulate(np.where(continues, 0, rows))]


def _fill_blanks(cells: Cells, orders: Rows) -> Cells:
    blank = cells.holds("")
    if not blank.any():
        return cells
    of_order = np.full(orders.max() + 1, cells.texts.index(""), np.int32)
    known, firsts = np.unique(orders[~blank], return_index=True)
    of_order[known] = cells.codes[~blank][firsts]
    return Cells(cells.texts, np.where(blank, of_order[orders], cells.codes))


def find_non_choices(columns: RoleColumns) -> Iterator[tuple[str, Mask]]:
    """Yield each role that shows some rows to be no choice, as of a refund, with those rows."""
    words = word_list("history")["cells"]
    if "status" in columns:
        cells = columns["status"]
        statuses = (value_key(text).removeprefix(words["status_prefix"]) for text in cells.texts)
        yield "status", np.array([text in words["not_chosen"] for text in statuses])[cells.codes]
    if "cancelled" in columns:
        yield "cancelled", ~columns.blank("cancelled")
    if "quantity" in columns and (amounts := read_amounts(columns["quantity"].texts)):
        yield "quantity", (np.array(amounts.numbers) <= 0)[columns["quantity"].codes]
