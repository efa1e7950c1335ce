"""Inferring a column's kind from its cells."""

import re
from collections.abc import Sequence
from dataclasses import replace

from advisor.catalog.amounts import read_amounts
from advisor.catalog.attribute import Kind
from advisor.catalog.headers import label_of, unit_in
from advisor.catalog.scales import order_of, yes_no_order
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.topics import topic_of

MOST_RANKS = 30
_LEADING_ZERO = re.compile(r"0\d+")


def infer_kind(header: str, texts: Sequence[str]) -> ColumnSchema:
    """How to read a column with these distinct texts, were it to be asked about."""
    column = ColumnSchema(Role.ASK, Kind.CHOICE, label_of(header))
    values = [text for text in texts if text]
    few = len(values) <= MOST_RANKS
    if few and (order := yes_no_order(values)):
        return replace(column, kind=Kind.YES_NO, order=order)
    if not any(map(_LEADING_ZERO.fullmatch, values)) and (amounts := read_amounts(values)):
        return replace(column, kind=Kind.NUMBER, unit=amounts.unit or unit_in(header))
    if few and (order := order_of(values)):
        return replace(column, kind=Kind.ORDERED, order=order)
    if separator := _list_separator(column.label, values):
        return replace(column, kind=Kind.LIST, separator=separator)
    return column


def split_list(text: str, separator: str) -> list[str]:
    parts = text.split(separator) if separator else [text]
    return [value for part in parts if (value := part.strip())]


def _list_separator(label: str, values: Sequence[str]) -> str:
    for separator in ";|":
        if any(separator in value for value in values):
            return separator
    # Commas also sit inside single values: "Paris, France". In a list, a later part of one cell
    # is the first part of another.
    cells = [parts for value in values if (parts := split_list(value, ","))]
    firsts = {parts[0] for parts in cells}
    later = [part for parts in cells for part in parts[1:]]
    recurring = sum(part in firsts for part in later)
    is_place = topic_of(label, Kind.CHOICE).name == "place"
    return "," if later and recurring >= len(later) / 2 and not is_place else ""
