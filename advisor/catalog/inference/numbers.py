"""Inferring whether a column holds numbers, their unit, and which cells to take as unknown."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from advisor.catalog.attribute import Kind
from advisor.catalog.cells.text import is_placeholder
from advisor.catalog.data_files import word_list
from advisor.catalog.inference.decimal_marks import commonest_mark, infer_decimal_mark
from advisor.catalog.kinds.coding import filled_texts
from advisor.catalog.quantities import (
    ColumnNumbers,
    find_sentinels,
    is_money,
    parse_quantity,
    read_numbers,
)
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.semantics.headers import unit_in
from advisor.catalog.semantics.topics import topic_of
from advisor.catalog.table import Cells, Table

_SAMPLE = 300  # texts
_LEADING_ZERO = re.compile(r"^0\d+$", re.MULTILINE)
# Odd cells are few if they fill at most this share of the rows, and there are so many distinct
# numbers for each distinct odd text. Among 10, 7, X and Android, no number is a quantity.
_FEW_ODD = ((0.005, 0), (0.03, 1.5), (0.25, 2), (0.5, 5))


def as_stated_numbers(
    table: Table, name: str, column: ColumnSchema, given: Mapping[str, Any]
) -> ColumnSchema:
    """Infer the unit and decimal mark of a column that is stated to hold numbers."""
    decimal = given.get("decimal") or infer_decimal_mark(table, name)
    unit = _read_column(table, name, filled_texts(table.columns[name], column), decimal).unit
    return replace(column, unit=unit, decimal=decimal)


def as_numbers(
    table: Table, name: str, column: ColumnSchema, given: Mapping[str, Any]
) -> ColumnSchema | None:
    """Read a column as numbers if few cells are odd. Those and any sentinels go under `blank`."""
    cells, column = table.columns[name], replace(column, kind=Kind.NUMBER)
    if not _has_many_quantities(cells.texts):
        return None
    texts = filled_texts(cells, column)
    if _LEADING_ZERO.search("\n".join(texts)):  # a code such as 02134 is no number
        return None
    parsed = _read_column(table, name, texts, given.get("decimal") or commonest_mark(texts) or ".")
    if not _are_few_odd(parsed, texts, cells.counts(), column.label):
        return None
    # Only now is an unclear mark worth an error.
    decimal = given.get("decimal") or infer_decimal_mark(table, name)
    if decimal == ",":
        parsed = _read_column(table, name, texts, decimal)
    blank = (*column.blank, *_unknown_texts(parsed, texts, cells, column.label))
    return replace(column, unit=parsed.unit, decimal=decimal, blank=blank)


def _unknown_texts(
    parsed: ColumnNumbers, texts: Sequence[str], cells: Cells, label: str
) -> list[str]:
    """Return the texts that are odd or sentinels, and "Free" where it is no price."""
    topic, numbers = topic_of(label, Kind.NUMBER).name, np.array(parsed.numbers)
    sentinels = find_sentinels(numbers[cells.codes], label, topic, parsed.unit)
    unknown = [*parsed.odd, *np.flatnonzero(np.isin(numbers, sentinels)).tolist()]
    if topic != "price" and not is_money(parsed.unit):  # "Free" is a size, too
        zeros = np.flatnonzero(numbers == 0).tolist()
        unknown += [at for at in zeros if texts[at].casefold() in word_list("figures")["free"]]
    return sorted({texts[at] for at in unknown})


def _has_many_quantities(texts: Sequence[str]) -> bool:
    """Check a sample for numbers, which spares most columns of words a full reading."""
    sample = texts[:: len(texts) // _SAMPLE + 1]
    return sum(parse_quantity(text) is not None for text in sample) >= max(1, len(sample) // 4)


def _read_column(table: Table, name: str, texts: Sequence[str], decimal: str) -> ColumnNumbers:
    return read_numbers(texts, table.columns[name].counts(), decimal, header_unit=unit_in(name))


def _are_few_odd(
    parsed: ColumnNumbers, texts: Sequence[str], rows: Sequence[int], label: str
) -> bool:
    is_read = ~np.isnan(parsed.numbers)
    numbers, read_rows = np.count_nonzero(is_read), np.array(rows)[is_read].sum()
    none = f"no {label}"  # "No old price"
    odd = [at for at in parsed.odd if not is_placeholder(texts[at]) and texts[at].lower() != none]
    odd_rows = sum(rows[at] for at in odd)
    has_digits = any(not texts[at].isalpha() for at in np.flatnonzero(is_read)[:_SAMPLE])
    return has_digits and any(
        odd_rows <= share * (odd_rows + read_rows) and numbers >= ratio * len(odd)
        for share, ratio in _FEW_ODD
    )
