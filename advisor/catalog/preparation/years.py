"""Adding a column for the year of a date."""

import re
from dataclasses import replace

import numpy as np

from advisor.catalog.data_files import word_list
from advisor.catalog.semantics.headers import label_of
from advisor.catalog.table import Cells, Table

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_DATE_WORDS = {"date", "timestamp", "time", "at", "on"}
_LONGEST_DATE = 35  # characters
_ENOUGH = 200  # texts, to tell dates by


def with_year_column(table: Table) -> Table:
    """Add a column of years, if the table has a suitable date and no year."""
    years = {name: _years(table.columns[date]) for name, date in year_column_source(table).items()}
    return replace(table, columns=table.columns | years)


def year_column_source(table: Table) -> dict[str, str]:
    """Map the name of the year column to add, if there is one, to that of its date column."""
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
    return _deduplicate(Cells(years, dates.codes))


def _are_dates(texts: list[str]) -> bool:
    some = list(filter(None, texts[:_ENOUGH]))
    dated = [text for text in some if len("2000") < len(text) < _LONGEST_DATE]
    return sum(bool(_YEAR.search(text)) for text in dated) > len(some) / 2


def _deduplicate(cells: Cells) -> Cells:
    """Return the same cells, with each text that is in use listed once."""
    codes: dict[str, int] = {}
    recoded = np.zeros(len(cells.texts), np.int32)
    for old in np.flatnonzero(np.bincount(cells.codes)).tolist():
        recoded[old] = codes.setdefault(cells.texts[old], len(codes))
    return Cells(list(codes), recoded[cells.codes])
