"""Making and reading the cells of a shop's table."""

from collections.abc import Iterable

import numpy as np

from advisor.catalog.arrays import Floats
from advisor.catalog.quantities import read_numbers
from advisor.catalog.quantities.amounts import decimal_mark
from advisor.catalog.table import Cells

SEPARATOR = "|"  # of the lists that `join_list` writes


def make_cells(texts: Iterable[str]) -> Cells:
    """Make the column that has these texts, row by row."""
    known: dict[str, int] = {}
    codes = [known.setdefault(text, len(known)) for text in texts]
    return Cells(list(known), np.array(codes, np.int32))


def join_list(values: Iterable[str]) -> str:
    """Write a list as a cell, with each value once.

    >>> join_list(["Red", "S|M", "Red"])
    'Red|S/M'
    """
    return SEPARATOR.join(dict.fromkeys(value.replace(SEPARATOR, "/") for value in values))


def numbers_in(cells: Cells) -> Floats:
    """Return each row's number, or NaN, ignoring the apostrophe that exports put before a minus."""
    texts = [text.lstrip("'") for text in cells.texts]
    parsed = read_numbers(texts, cells.counts(), decimal_mark(texts))
    return np.array(parsed.numbers)[cells.codes]


def non_numbers(texts: Iterable[str]) -> list[str]:
    """Return the distinct texts that are neither blank nor a number.

    >>> non_numbers(["9.50", "ask us", "", "12"])
    ['ask us']
    """
    cells = make_cells(texts)
    odd = set(cells.codes[np.isnan(numbers_in(cells))].tolist())
    return [text for at, text in enumerate(cells.texts) if text and at in odd]
