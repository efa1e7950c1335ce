"""Inferring a column's kind from its cells."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from advisor.catalog.amounts import decimal_mark, read_amounts
from advisor.catalog.attribute import Kind, value_key
from advisor.catalog.headers import label_of, unit_in
from advisor.catalog.scales import Order, order_of, yes_no_order
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.shipped import word_list
from advisor.catalog.table import Table
from advisor.catalog.topics import topic_of
from advisor.errors import AdvisorError

MOST_RANKS = 30
ENOUGH_TEXTS = 3_000  # to judge a column by
_LEADING_ZERO = re.compile(r"^0\d+$", re.MULTILINE)
_THOUSANDS_OR_DECIMALS = re.compile(r"\d[.,]\d{3}(?!\d)")


def infer_kind(table: Table, name: str, given: Mapping[str, Any]) -> ColumnSchema:
    """How to read a column, were it to be asked about. What is `given` stands."""
    texts = table.columns[name].texts
    implied = Kind.ORDERED if "order" in given else Kind.LIST if "separator" in given else None
    kind = given.get("kind", implied)
    column = ColumnSchema(Role.ASK, kind or Kind.CHOICE, given.get("label", label_of(name)))
    values = [
        text
        for text in texts
        if not is_blank(text, Kind.NUMBER) and text not in given.get("blank", ())
    ]
    few = len(values) <= MOST_RANKS * 3 and len(set(map(value_key, values))) <= MOST_RANKS

    if kind in (None, Kind.YES_NO) and few and (order := yes_no_order(values)):
        column = replace(column, kind=Kind.YES_NO, order=order)
    elif kind is Kind.NUMBER or (
        kind is None and (_are_numbers(values) or _should_be_numbers(table, name))
    ):
        decimal = given.get("decimal") or _decimal_mark(table, name)
        amounts = read_amounts(values[:ENOUGH_TEXTS], decimal)
        unit = (amounts.unit if amounts else "") or unit_in(name)
        column = replace(column, kind=Kind.NUMBER, unit=unit, decimal=decimal)
    elif kind in (None, Kind.ORDERED) and few and (order := _ordered(values)):
        column = replace(column, kind=Kind.ORDERED, order=order)
    elif kind in (None, Kind.LIST) and (
        separator := _list_separator(column.label, values[:ENOUGH_TEXTS], kind)
    ):
        column = replace(column, kind=Kind.LIST, separator=separator)
    return replace(column, **given)


def is_blank(text: str, kind: Kind) -> bool:
    """Among numbers, "NA" is no number. Among countries, it is Namibia."""
    if not text or len(text) >= 15 or text[0].isdigit():
        return not text
    listed = "blank" if kind in (Kind.CHOICE, Kind.LIST) else "not_a_figure"
    return text.casefold() in word_list("scales")[listed]


def split_list(text: str, separator: str) -> list[str]:
    if not separator:
        return [text] if text else []
    # pandas writes a list as ['a', 'b'].
    around = " '\"" if text.startswith("[") and text.endswith("]") else " "
    parts = (text[1:-1] if len(around) > 1 else text).split(separator)
    return [value for part in parts if (value := part.strip(around))]


def _ordered(values: Sequence[str]) -> Order | None:
    """Spellings that differ only in case are one value."""
    return order_of({value_key(value): value for value in values}.values())


def _are_numbers(values: Sequence[str]) -> bool:
    """A code such as 02134 is no number."""
    return bool(
        read_amounts(values[:50])
        and not _LEADING_ZERO.search("\n".join(values))
        and read_amounts(values)
    )


def _should_be_numbers(table: Table, name: str) -> bool:
    """Prices with a stray word among them are a fault to report, and not a choice of texts."""
    cells = table.columns[name]
    if (
        Kind.NUMBER not in topic_of(label_of(name), Kind.NUMBER).kinds
        or topic_of(label_of(name), None).only_shown
    ):
        return False
    texts = [
        text
        for code in cells.codes[:ENOUGH_TEXTS].tolist()
        if not is_blank(text := cells.texts[code], Kind.NUMBER)
    ]
    numbers = [text for text in texts if read_amounts([text])]
    is_dense = len(texts) > len(cells.codes[:ENOUGH_TEXTS]) / 2
    return is_dense and len(texts) > len(numbers) >= 0.9 * len(texts) and _are_numbers(numbers)


def _decimal_mark(table: Table, name: str) -> str:
    """As the column shows it, or else as the rest of the file does."""
    texts = table.columns[name].texts[:ENOUGH_TEXTS]
    unclear = next(filter(_THOUSANDS_OR_DECIMALS.search, texts), None)
    if (mark := decimal_mark(texts)) or unclear is None or not table.separator:
        return mark or "."
    samples = (cells.texts[:ENOUGH_TEXTS] for cells in table.columns.values())
    marks = {
        decimal_mark(sample)
        for sample in samples
        if read_amounts([t for t in sample if not is_blank(t, Kind.NUMBER)])
    } - {""}
    if len(marks) == 1 or table.separator != ";":
        return marks.pop() if len(marks) == 1 else "."
    raise AdvisorError(
        f'{table.name}: "{unclear}" in the column "{name}" could have decimals or thousands. '
        f'Say which mark starts the decimals in a --schema file: [columns."{name}"] decimal = ","'
    )


def _list_separator(label: str, values: Sequence[str], kind: Kind | None) -> str:
    for separator in ";|":
        if any(separator in value for value in values):
            return separator
    topic = topic_of(label, Kind.LIST)
    slashed = {part.strip() for value in values if "/" in value for part in value.split("/")}
    # "Pizza/Italian" is two cuisines, where one of them also stands alone.
    if topic.adjective > 2 and slashed & set(values) and "," not in "".join(values):
        return "/"
    if kind is Kind.LIST or (values and all(v.startswith("[") and v.endswith("]") for v in values)):
        return ","
    # Commas also sit inside single values, such as "Paris, France" and "Smith, Jane". The parts of
    # a list recur: there are fewer of them than of cells, or a later one comes first elsewhere.
    cells = [parts for value in values if (parts := split_list(value, ","))]
    firsts = {parts[0] for parts in cells}
    later = [part for parts in cells for part in parts[1:]]
    recurs = (
        len(firsts.union(later)) < len(cells)
        or sum(map(firsts.__contains__, later)) >= len(later) / 2
    )
    is_plural = label.endswith("s") and not topic.name
    return (
        ","
        if later and (recurs or topic.adjective > 2 or is_plural) and topic.name != "place"
        else ""
    )
