"""Inferring whether a column holds numbers, their unit, and which cells to take as unknown."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from advisor.catalog.attribute import Kind
from advisor.catalog.cells.text import is_placeholder
from advisor.catalog.figures import Figures, figure_in, is_money, read_figures, sentinels_among
from advisor.catalog.headers import unit_in
from advisor.catalog.inference.decimal_marks import decimal_mark_of, usual_mark
from advisor.catalog.kinds.coding import filled_texts
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.shipped import word_list
from advisor.catalog.table import Cells, Table
from advisor.catalog.topics import topic_of

_SAMPLE = 300  # texts
_LEADING_ZERO = re.compile(r"^0\d+$", re.MULTILINE)
# Odd cells are few if they fill at most this share of the rows, and there are so many distinct
# numbers for each distinct odd text. Among 10, 7, X and Android, no number is a quantity.
_FEW_ODD = ((0.005, 0), (0.03, 1.5), (0.25, 2), (0.5, 5))


def as_stated_numbers(
    table: Table, name: str, column: ColumnSchema, given: Mapping[str, Any]
) -> ColumnSchema:
    """A column that a schema calls numbers. None of its cells is taken as unknown."""
    decimal = given.get("decimal") or decimal_mark_of(table, name)
    unit = _figures(table, name, filled_texts(table.columns[name], column), decimal).unit
    return replace(column, unit=unit, decimal=decimal)


def as_numbers(
    table: Table, name: str, column: ColumnSchema, given: Mapping[str, Any]
) -> ColumnSchema | None:
    """The column as numbers, with odd cells and sentinels under `blank`, if few cells are odd."""
    cells, column = table.columns[name], replace(column, kind=Kind.NUMBER)
    if not has_many_figures(cells.texts):
        return None
    texts = filled_texts(cells, column)
    if _LEADING_ZERO.search("\n".join(texts)):  # a code such as 02134 is no number
        return None
    figures = _figures(table, name, texts, given.get("decimal") or usual_mark(texts) or ".")
    if not _are_few_odd(figures, texts, cells.counts(), column.label):
        return None
    # Only now is an unclear mark worth an error.
    decimal = given.get("decimal") or decimal_mark_of(table, name)
    if decimal == ",":
        figures = _figures(table, name, texts, decimal)
    blank = (*column.blank, *_unknown_texts(figures, texts, cells, column.label))
    return replace(column, unit=figures.unit, decimal=decimal, blank=blank)


def _unknown_texts(figures: Figures, texts: Sequence[str], cells: Cells, label: str) -> list[str]:
    """Return the texts that are odd or sentinels, and "Free" where it is no price."""
    topic, numbers = topic_of(label, Kind.NUMBER).name, np.array(figures.numbers)
    sentinels = sentinels_among(numbers[cells.codes], label, topic, figures.unit)
    unknown = [*figures.odd, *np.flatnonzero(np.isin(numbers, sentinels)).tolist()]
    if topic != "price" and not is_money(figures.unit):  # "Free" is a size, too
        zeros = np.flatnonzero(numbers == 0).tolist()
        unknown += [at for at in zeros if texts[at].casefold() in word_list("figures")["free"]]
    return sorted({texts[at] for at in unknown})


def has_many_figures(texts: Sequence[str]) -> bool:
    """A quick look, which spares most columns of words a full reading."""
    sample = texts[:: len(texts) // _SAMPLE + 1]
    return sum(figure_in(text) is not None for text in sample) >= max(1, len(sample) // 4)


def _figures(table: Table, name: str, texts: Sequence[str], decimal: str) -> Figures:
    return read_figures(texts, table.columns[name].counts(), decimal, header_unit=unit_in(name))


def _are_few_odd(figures: Figures, texts: Sequence[str], rows: Sequence[int], label: str) -> bool:
    is_read = ~np.isnan(figures.numbers)
    numbers, read_rows = np.count_nonzero(is_read), np.array(rows)[is_read].sum()
    none = f"no {label}"  # "No old price"
    odd = [at for at in figures.odd if not is_placeholder(texts[at]) and texts[at].lower() != none]
    odd_rows = sum(rows[at] for at in odd)
    has_digits = any(not texts[at].isalpha() for at in np.flatnonzero(is_read)[:_SAMPLE])
    return has_digits and any(
        odd_rows <= share * (odd_rows + read_rows) and numbers >= ratio * len(odd)
        for share, ratio in _FEW_ODD
    )
