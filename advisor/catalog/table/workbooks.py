"""Excel and OpenDocument spreadsheets."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO

from advisor.catalog.table import limits
from advisor.catalog.table.cells import Table
from advisor.catalog.table.gathering import in_batches
from advisor.catalog.table.grids import table_from_grid
from advisor.catalog.table.number_formats import column_number, shown, signs_by_cell
from advisor.catalog.table.values import clean
from advisor.errors import AdvisorError, unknown_name

_EXCEL_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]+)(\d+)["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)([\s/][^<>]*)?>")
_ODS_REPEAT = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d+)""")


def read_workbook(raw: bytes, name: str, part: str) -> Table:
    try:
        if raw.startswith(b"PK"):
            _check_size(raw, name)
        return _read_sheet(raw, name, part)
    except (AdvisorError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise AdvisorError(
            f"{name} is a broken or locked workbook ({clean(str(error))}). "
            "Save it again without a password, or as CSV."
        ) from error


def _read_sheet(raw: bytes, name: str, part: str) -> Table:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    if part and part not in book.sheet_names:
        raise unknown_name(f"{name} has no sheet", part, map(clean, book.sheet_names))
    sheets = sorted(book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible)
    for title in [part] if part else [sheet.name for sheet in sheets]:
        sheet = book.get_sheet_by_name(title)
        if sheet.end is not None:
            limits.check_sheet(name, sheet.end[0] + 1, sheet.end[1] + 1)
            signs, (_, left) = signs_by_cell(raw, title), sheet.start or (0, 0)
            rows = (
                [shown(value, signs.get((row, at), "")) for at, value in enumerate(values, left)]
                for row, values in enumerate(sheet.iter_rows())
            )
            return table_from_grid(name, in_batches(rows), "row")
    raise AdvisorError(f"{name} is empty. It needs a header and then a row for each item.")


def _check_size(raw: bytes, name: str) -> None:
    """Calamine allots memory up to the farthest cell, and ends the process if there is none."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        limits.check_bytes(name, sum(member.file_size for member in archive.infolist()))
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise AdvisorError(
                f"{name} is a zip archive, but no .xlsx or .ods workbook. "
                "Unpack it and give the table inside, or save it as .xlsx or CSV."
            )
        for member in archive.namelist():
            with archive.open(member) as xml:
                reach = _ods_reach if member == "content.xml" else _excel_reach
                for rows, columns in reach(xml):
                    limits.check_sheet(name, rows, columns)


def _pieces(xml: IO[bytes]) -> Iterator[bytes]:
    """A megabyte or so at a time, cut between tags."""
    rest = b""
    while more := xml.read(1 << 20):
        whole, bracket, rest = (rest[-10_000:] + more).rpartition(b">")
        yield whole + bracket


def _excel_reach(xml: IO[bytes]) -> Iterator[tuple[int, int]]:
    rows = columns = 0
    for piece in _pieces(xml):
        if cells := _EXCEL_CELL.findall(piece):
            letters, numbers = map(set, zip(*cells, strict=True))
            rows = max(rows, *map(int, numbers))
            columns = max(columns, *map(column_number, letters))
            yield rows, columns


def _ods_reach(xml: IO[bytes]) -> Iterator[tuple[int, int]]:
    row = column = widest = 0
    for piece in _pieces(xml):
        for tag, attributes in _ODS_TAG.findall(piece):
            times = int(repeat[1]) if (repeat := _ODS_REPEAT.search(attributes)) else 1
            if tag == b"table":
                row = widest = 0
            elif tag == b"table-row":
                row, column = row + times, 0
            else:
                column += times
                if b"value" in attributes or b"formula" in attributes:
                    widest = max(widest, column)
                    yield row, widest
