"""Inferring a column's kind from its cells."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from advisor.catalog.attribute import Kind, value_key
from advisor.catalog.cells.scales import Order, order_of, yes_no_order
from advisor.catalog.cells.text import is_blank, is_placeholder
from advisor.catalog.data_files import word_list
from advisor.catalog.inference.numbers import as_numbers, as_stated_numbers
from advisor.catalog.inference.separators import list_separator
from advisor.catalog.quantities import parse_quantity
from advisor.catalog.quantities.amounts import read_amounts
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.semantics.headers import label_of
from advisor.catalog.table import Cells, Table

ENOUGH_TEXTS = 3_000  # to judge a column by
_MOST_GRADES = 200  # distinct texts, counting each spelling and each currency's signs
_ODD_ANSWERS = 0.02  # of the rows
_ODD_GRADES = 0.05
_NO_WORD = "-1"  # among words, it stands for a blank

_Given = Mapping[str, Any]
_Rule = Callable[[Table, str, ColumnSchema, _Given], ColumnSchema | None]


def infer_kind(table: Table, name: str, given: _Given) -> ColumnSchema:
    """Infer a column's kind, and how to read its cells. What is `given` is kept.

    Unless the kind is given, the few cells that do not fit it are added to `blank`.
    """
    implied = (kind for key, kind in _IMPLIED.items() if key in given)
    kind = given.get("kind") or next(implied, None)
    label, blank = given.get("label", label_of(name)), given.get("blank", ())
    column = ColumnSchema(Role.ASK, kind or Kind.CHOICE, label, blank=blank)
    candidates = (rule(table, name, column, given) for rule in _RULES.get(kind, ()))
    column = next(filter(None, candidates), column)
    return replace(column, **{**given, "blank": blank if kind else column.blank})


def _rows_by_value(cells: Cells, column: ColumnSchema) -> Counter[str]:
    """Count the rows with each value, in any case. There are none if the values are too many."""
    rows, spellings = Counter[str](), dict[str, str]()
    if len(cells.texts) <= _MOST_GRADES:
        for text, count in zip(cells.texts, cells.counts(), strict=True):
            if not is_blank(text, Kind.NUMBER) and text not in column.blank:
                rows[spellings.setdefault(value_key(text), text)] += count
    return rows


def _off_the_scale(rows: Counter[str], order: Order) -> Counter[str]:
    placed = {value for rank in order for value in rank}
    return Counter({value: count for value, count in rows.items() if value not in placed})


def _with_order(
    column: ColumnSchema, kind: Kind, order: Order, cells: Cells, odd: Counter[str]
) -> ColumnSchema:
    keys = set(map(value_key, odd))
    blank = (*column.blank, *sorted(text for text in cells.texts if value_key(text) in keys))
    return replace(column, kind=kind, order=order, blank=blank)


def _count_unexplained(odd: Counter[str]) -> int:
    """Count the rows with an odd value that does not itself say "unknown"."""
    return sum(rows for value, rows in odd.items() if not is_placeholder(value))


def _as_yes_no(table: Table, name: str, column: ColumnSchema, given: _Given) -> ColumnSchema | None:
    rows = _rows_by_value(table.columns[name], column)
    if not (order := yes_no_order(rows)):
        return None
    odd = _off_the_scale(rows, order)
    are_counts = any(map(parse_quantity, odd)) and any(
        map(parse_quantity, rows - odd)
    )  # 0, 1 and a rare 2
    is_qualified = any(value_key(value) in word_list("scales")["qualified"] for value in odd)
    if are_counts or is_qualified or _count_unexplained(odd) > _ODD_ANSWERS * rows.total():
        return None
    return _with_order(column, Kind.YES_NO, order, table.columns[name], odd)


def _as_scale(table: Table, name: str, column: ColumnSchema, given: _Given) -> ColumnSchema | None:
    """Read a column as ordered if its values are all on one scale, and are not just amounts."""
    rows = _rows_by_value(table.columns[name], column)
    order = order_of(rows)
    is_whole = order and not _off_the_scale(rows, order) and not read_amounts(list(rows))
    return replace(column, kind=Kind.ORDERED, order=order) if order and is_whole else None


def _as_scale_with_odd_values(
    table: Table, name: str, column: ColumnSchema, given: _Given
) -> ColumnSchema | None:
    rows = _rows_by_value(table.columns[name], column)
    if not (order := order_of(rows)):
        return None
    odd = _off_the_scale(rows, order)
    most = max(_ODD_GRADES * rows.total(), min(2, rows.total() // 6)) if len(order) > 2 else 0
    if _count_unexplained(odd) > most:
        return None
    return _with_order(column, Kind.ORDERED, order, table.columns[name], odd)


def _as_words(table: Table, name: str, column: ColumnSchema, given: _Given) -> ColumnSchema:
    """Read a column as a list, or else as a choice."""
    texts = table.columns[name].texts[:ENOUGH_TEXTS]
    if _NO_WORD in texts and sum(parse_quantity(text) is not None for text in texts) == 1:
        column = replace(column, blank=(*column.blank, _NO_WORD))
    values = [t for t in texts if not is_blank(t, Kind.NUMBER) and t not in column.blank]
    separator = list_separator(column.label, values, is_list=column.kind is Kind.LIST)
    return replace(column, kind=Kind.LIST, separator=separator) if separator else column


_IMPLIED = {"order": Kind.ORDERED, "separator": Kind.LIST}
# For a given kind, or none, the rules to try. The first that fits is used.
_RULES: dict[Kind | None, tuple[_Rule, ...]] = {
    None: (_as_yes_no, _as_scale, as_numbers, _as_scale_with_odd_values, _as_words),
    Kind.YES_NO: (_as_yes_no,),
    Kind.NUMBER: (as_stated_numbers,),
    Kind.ORDERED: (_as_scale_with_odd_values,),
    Kind.LIST: (_as_words,),
}
