"""Reading CSV and other delimited text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, islice

from advisor.catalog.table import limits
from advisor.catalog.table.budget import spend
from advisor.catalog.table.building import ROWS_AT_ONCE, Batch, Row
from advisor.catalog.table.cells import Table
from advisor.catalog.table.grids import SAMPLE_ROWS, table_from_grid
from advisor.catalog.table.header_row import count_filled, usual_width
from advisor.errors import AdvisorError

_SEPARATORS = "\t;,|"  # the first wins a tie
_DECLARED = re.compile(r'"?sep=([^\w\r\n" ])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_DOUBLE_COLONS = re.compile(r"\s*\w+::")
_SAMPLE_LENGTH = 500_000


class _QuoteError(AdvisorError):
    pass


def read_delimited(
    text: str, name: str, headerless: Sequence[str] = (), *, lenient: bool = False
) -> Table:
    """Read delimited text, finding its separator and its header. The options are `read_table`'s."""
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    elif _DOUBLE_COLONS.match(text):  # MovieLens's; the csv module takes one character only
        separator, text = "\t", text.replace("\t", " ").replace("::", "\t")
    else:
        separator = _find_separator(text[:_SAMPLE_LENGTH])
    # The csv module makes a whole row, however wide, before anything can look at it.
    separators = text.count(separator)
    limits.check_count(name, separators, limits.MAX_CELLS, "cells")
    spend(values=separators + max(text.count("\n"), text.count("\r")))
    if '"' not in text:  # then lines are rows, and can be counted without parsing
        empty = text.count("\n\n") + text.count("\n\r\n")
        limits.check_shape(name, text.count("\n") - empty - SAMPLE_ROWS, 1)
    limits.check_shape(name, 0, max(map(len, _sample(text[:_SAMPLE_LENGTH], separator)), default=0))
    try:
        table = table_from_grid(
            name, _batches(text, separator, name), "line", headerless, lenient=lenient
        )
    except _QuoteError:
        # The csv module allows padding before a quoted cell, but not after it.
        text, padded = re.subn(rf'" +(?=[{re.escape(separator)}\r\n]|\Z)', '"', text)
        if not padded:
            raise
        table = table_from_grid(
            name, _batches(text, separator, name), "line", headerless, lenient=lenient
        )
    return replace(table, separator=separator)


def _sample(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    with suppress(csv.Error):  # the full reading reports it, with its line
        rows.extend(islice(filter(count_filled, reader), SAMPLE_ROWS))
    return rows


def _find_separator(text: str) -> str:
    """Return the separator that splits the most rows alike, or failing that the first row."""

    def fit(separator: str) -> tuple[int, int, bool]:
        rows = _sample(text, separator)
        if (width := usual_width(rows)) > 1:
            return sum(len(row) == width for row in rows), width, False
        return 0, len(rows[0]) if rows else 1, separator == ","

    return max(_SEPARATORS, key=fit)


def _batches(text: str, separator: str, name: str) -> Iterator[Batch]:
    # StringIO would hold four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), encoding="utf-8")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        first = reader.line_num + 1
        rows: list[Row] = []
        try:
            rows.extend(islice(reader, ROWS_AT_ONCE))
        except csv.Error as error:
            place = f"line {_starts(rows, first)[-1]}"
            if "field limit" in str(error):
                raise limits.long_cell_error(name, place) from error
            raise _QuoteError(
                f"{name}, {place}: an unclosed quote, or text after a closing one. "
                'Put quotes around the whole cell, and double those inside it: "a ""b"" c".'
            ) from error
        if not rows:
            return
        spanned = range(first, reader.line_num + 1)
        yield spanned if len(spanned) == len(rows) else _starts(rows, first)[:-1], rows


def _starts(rows: list[Row], first: int) -> list[int]:
    """Return the line on which each row starts, and the line after the last."""
    return list(accumulate(("".join(row).count("\n") + 1 for row in rows), initial=first))
