"""Making and reading the cells of a shop's table."""

from collections.abc import Iterable

import numpy as np

from advisor.catalog.amounts import decimal_mark
from advisor.catalog.arrays import Floats
from advisor.catalog.figures import read_figures
from advisor.catalog.table import Cells

SEPARATOR = "|"  # of the lists that folding writes


def cells_of(texts: Iterable[str]) -> Cells:
    """The column that has these texts, row by row."""
    known: dict[str, int] = {}
    codes = [known.setdefault(text, len(known)) for text in texts]
    return Cells(list(known), np.array(codes, np.int32))


def joined(values: Iterable[str]) -> str:
    """A list as a cell, with each value once.

    >>> joined(["Red", "S|M", "Red"])
    'Red|S/M'
    """
    return SEPARATOR.join(dict.fromkeys(value.replace(SEPARATOR, "/") for value in values))


def numbers_in(cells: Cells) -> Floats:
    """Each row's number, or NaN. Exports put an apostrophe before a minus, for spreadsheets."""
    texts = [text.lstrip("'") for text in cells.texts]
    figures = read_figures(texts, cells.counts(), decimal_mark(texts))
    return np.array(figures.numbers)[cells.codes]


def without_number(texts: Iterable[str]) -> list[str]:
    """The distinct texts that are neither blank nor a number.

    >>> without_number(["9.50", "ask us", "", "12"])
    ['ask us']
    """
    cells = cells_of(texts)
    odd = set(cells.codes[np.isnan(numbers_in(cells))].tolist())
    return [text for at, text in enumerate(cells.texts) if text and at in odd]
