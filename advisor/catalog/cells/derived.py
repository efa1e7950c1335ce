"""A column that follows from another: the year of a date."""

import re
from dataclasses import replace

import numpy as np

from advisor.catalog.headers import label_of
from advisor.catalog.shipped import word_list
from advisor.catalog.table import Cells, Table

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_DATE_WORDS = {"date", "timestamp", "time", "at", "on"}
_LONGEST_DATE = 35  # characters
_ENOUGH = 200  # texts, to tell dates by


def with_derived(table: Table) -> Table:
    """The table, with the columns that its own columns imply."""
    years = {name: _years(table.columns[date]) for name, date in derived_from(table).items()}
    return replace(table, columns=table.columns | years)


def derived_from(table: Table) -> dict[str, str]:
    """For each column that the table implies, the one that it follows from."""
    headers = {label_of(name): name for name in reversed(table.columns)}
    if any("year" in label.split() for label in headers):
        return {}
    for label, name in reversed(headers.items()):
        cells, words = table.columns[name], label.split()
        if set(words) & set(word_list("headers")["year_dates"]) and _are_dates(cells.texts):
            header = " ".join([*(word for word in words if word not in _DATE_WORDS), "year"])
            return {header: name}
    return {}


def _years(dates: Cells) -> Cells:
    years = [found[0] if (found := _YEAR.search(text)) else "" for text in dates.texts]
    return _distinct(Cells(years, dates.codes))


def _are_dates(texts: list[str]) -> bool:
    some = list(filter(None, texts[:_ENOUGH]))
    dated = [text for text in some if len("2000") < len(text) < _LONGEST_DATE]
    return sum(bool(_YEAR.search(text)) for text in dated) > len(some) / 2


def _distinct(cells: Cells) -> Cells:
    """The same cells, with each text that is in use listed once."""
    codes: dict[str, int] = {}
    recoded = np.zeros(len(cells.texts), np.int32)
    for old in np.flatnonzero(np.bincount(cells.codes)).tolist():
        recoded[old] = codes.setdefault(cells.texts[old], len(codes))
    return Cells(list(codes), recoded[cells.codes])
