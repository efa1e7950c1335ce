"""Recognising a shop's export, and reading its columns by what they hold."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Any

from advisor.catalog.data_files import word_list
from advisor.catalog.shops.cells import make_cells, numbers_in
from advisor.catalog.table import Table


class ShopExport:
    """A table in one of the formats of data/words/shops.toml, which names their fields."""

    def __init__(self, table: Table, format_name: str) -> None:
        self.table = table
        self.format = format_name
        self.layout: Mapping[str, Any] = word_list("shops")["formats"][format_name]
        self._spellings = {header.casefold(): header for header in table.columns}
        self.headers: dict[str, str] = {  # of each field that the file has
            field: found[0]
            for field, names in self.layout["fields"].items()
            if (found := [self._spellings[name] for name in names if name in self._spellings])
        }
        self._texts: dict[str, list[str]] = {}
        self._numbers: dict[str, list[float]] = {}

    def column(self, header: str) -> list[str]:
        """Return the texts under a header, in any case, or blanks if the file lacks it."""
        if header not in self._texts:
            cells = self.table.columns.get(self._spellings.get(header.casefold(), ""))
            self._texts[header] = cells.by_row() if cells else [""] * len(self.table)
        return self._texts[header]

    def text(self, field: str, row: int) -> str:
        """Return one cell of a field."""
        return self.column(self.headers.get(field, ""))[row]

    def word(self, field: str, row: int) -> str:
        """Return a cell that holds a setting, in lower case."""
        return self.text(field, row).lstrip("'").casefold()

    def number(self, field: str, row: int) -> float:
        """Return a cell's number, or NaN."""
        if field not in self._numbers:
            cells = make_cells(self.column(self.headers.get(field, "")))
            self._numbers[field] = numbers_in(cells).tolist()
        return self._numbers[field][row]

    def headers_matching(self, patterns: Iterable[str]) -> list[str]:
        """Return the headers that fit one of the glob patterns."""
        return [
            header
            for key, header in self._spellings.items()
            if any(fnmatchcase(key, pattern) for pattern in patterns)
        ]

    def is_listed(self, row: int) -> bool:
        """Return whether shoppers can see a row's product: it is no draft, and is not hidden."""
        unlisted = self.layout["unlisted"]
        return not any(self.word(field, row) in words for field, words in unlisted.items())

    def takes_backorders(self, row: int) -> bool:
        """Return whether a row's product is still sold when none is left."""
        return self.word("backorders", row) in word_list("shops")["stock"]["backorder_cells"]


def detect_export(table: Table) -> ShopExport | None:
    """Return the table as a shop's export, or None if its headers are not those of one."""
    headers = {header.casefold() for header in table.columns}
    for name, layout in word_list("shops")["formats"].items():
        if all(headers.intersection(marks) for marks in layout["marks"]):
            return ShopExport(table, name)
    return None
