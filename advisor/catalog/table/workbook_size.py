"""Measures an .xlsx or .ods workbook before it is opened.

Calamine allots memory up to the farthest cell, copies a shared or repeated text into each of its
cells, and ends the process if memory runs out.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from functools import lru_cache

from advisor.catalog.table import limits
from advisor.catalog.table.budget import spend
from advisor.catalog.table.number_formats import column_number
from advisor.errors import AdvisorError

_LONGEST_TAG = 1 << 20
_STRING_START = re.compile(rb"<(?:\w+:)?si[\s/>]")
_STRING_USE = re.compile(rb"""t=["']s["'](?:[^<>]*>\s*<(?:\w+:)?v>(\d{1,9})<)?""")
_EXCEL_TAG = re.compile(
    rb"""<(?:\w+:)?(c|row)(?=[\s/>])(?:[^<>]*?\br=["']([A-Za-z]*)(\d+)["'])?[^<>]*?(/?)>"""
)
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEAT = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d+)""")
_ODS_SPACES = re.compile(rb"""text:c=["'](\d+)""")

_column = lru_cache(limits.MAX_COLUMNS)(column_number)


def measure_workbook(raw: bytes, name: str) -> None:
    """Spend what the workbook would become, and refuse a sheet that reaches too far."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        members = archive.namelist()
        limits.check_bytes(name, size := sum(member.file_size for member in archive.infolist()))
        if not {"xl/workbook.xml", "content.xml"} & set(members):
            raise AdvisorError(
                f"{name} is a zip archive, but no .xlsx or .ods workbook. "
                "Unpack it and give the table inside, or save it as .xlsx or CSV."
            )
        spend(text=size)
        shared = [member for member in members if member.lower().endswith("sharedstrings.xml")]
        lengths = [n for member in shared for n in _string_lengths(_pieces(archive, member))]
        for member in members:
            if member == "content.xml":
                _measure_ods(_pieces(archive, member), name)
            elif member not in shared:
                _measure_excel(_pieces(archive, member), name, lengths)


def _pieces(archive: zipfile.ZipFile, member: str) -> Iterator[bytes]:
    """Yield a member's XML a megabyte or so at a time. Each element is spent as a value."""
    rest = b""
    with archive.open(member) as xml:
        while more := xml.read(1 << 20):
            spend(values=more.count(b"<") - more.count(b"</"))
            whole = rest + more
            cut = _last_cut(whole)
            yield whole[:cut]
            rest = whole[cut:]
    yield rest


def _last_cut(xml: bytes) -> int:
    """Return the last place where a cell ends, or failing that where a tag starts."""
    start = max(len(xml) - _LONGEST_TAG, 0)
    if (end := xml.rfind(b"c><", start)) >= 0:
        return end + 2
    return tag if (tag := xml.rfind(b"<", start)) >= 0 else len(xml)


def _string_lengths(pieces: Iterable[bytes]) -> list[int]:
    """Return the length of each shared string, with its markup."""
    lengths = [0]
    for piece in pieces:
        continued, *started = map(len, _STRING_START.split(piece))
        lengths[-1] += continued
        lengths += started
    return lengths[1:]


def _measure_excel(pieces: Iterable[bytes], name: str, lengths: list[int]) -> None:
    row = column = rows = columns = 0
    longest = max(lengths, default=0)
    for piece in pieces:
        used = (int(number or len(lengths)) for number in _STRING_USE.findall(piece))
        spend(repeated=sum(lengths[at] if at < len(lengths) else longest for at in used))
        # A row or a cell that does not say where it is follows the one before.
        for tag, letters, number, is_empty in _EXCEL_TAG.findall(piece):
            if tag == b"row":
                row, column = int(number or row + 1), 0
                continue
            column = _column(letters.upper()) if letters else column + 1
            if not is_empty:
                rows, columns = max(rows, int(number or row)), max(columns, column)
        limits.check_sheet(name, rows, columns)


def _measure_ods(pieces: Iterable[bytes], name: str) -> None:
    row = column = widest = 0
    height = copies = 1  # how often the present row is repeated; and the present cell, in all
    for piece in pieces:
        continued, *parts = _ODS_TAG.split(piece)
        repeated = _ods_growth(continued, copies)
        for tag, attributes, content in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            times = int(repeat[1]) if (repeat := _ODS_REPEAT.search(attributes)) else 1
            copies = 1
            if tag == b"table":
                row = widest = 0
            elif tag == b"table-row":
                row, column, height = row + times, 0, times
            else:
                column += times
                if b"value" in attributes or b"formula" in attributes:
                    widest, copies = max(widest, column), times * height
                    limits.check_sheet(name, row, widest)
            repeated += _ods_growth(attributes + content, copies)
        spend(repeated=repeated)


def _ods_growth(xml: bytes, copies: int) -> int:
    """Return the bytes added by a cell's copies and by runs of spaces, stored as counts."""
    spaces = sum(map(int, _ODS_SPACES.findall(xml)))
    return spaces * copies + len(xml) * (copies - 1)
