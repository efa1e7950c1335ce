"""What an .xlsx sheet shows beside its numbers: a percent sign or a currency."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from advisor.catalog.quantities.amounts import CURRENCY_SIGNS
from advisor.catalog.table.values import text_of

# Excel's own formats 5 to 8 show the reader's currency, so they name none.
_BUILT_IN = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_CURRENCY = re.compile(
    rf'\[\$([^\]-]+)|" ?([A-Z]{{3}}|zł|Kč|kr|Rs)\.? ?"|([A-Z]{{0,2}}[{CURRENCY_SIGNS}])'
)
_NO_SIGN = re.compile(r"\[\$-[^\]]*\]|_.")  # a locale, and padding as wide as some character
_CELL = re.compile(r"([A-Z]+)(\d+)")


def signs_by_cell(raw: bytes, title: str) -> dict[tuple[int, int], str]:
    """Return the sign of each cell that shows one, by its row and column, counted from 0."""
    if not raw.startswith(b"PK"):
        return {}
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        signs = _signs_by_style(archive) if "xl/styles.xml" in archive.namelist() else {}
        if not signs:
            return {}
        with archive.open(_sheet_path(archive, title)) as sheet:
            return {
                (int(place[2]) - 1, column_number(place[1].encode()) - 1): signs[style]
                for style, reference in _styled_cells(ElementTree.iterparse(sheet))
                if style in signs and (place := _CELL.fullmatch(reference))
            }


def text_with_sign(value: object, sign: str) -> str:
    """Return a cell's text, with its sign if it is a number.

    >>> text_with_sign(0.15, "%"), text_with_sign(9.5, "€")
    ('15%', '€9.5')
    >>> text_with_sign(40, "CHF"), text_with_sign("ask", "€")
    ('40 CHF', 'ask')
    """
    if not sign or isinstance(value, bool) or not isinstance(value, int | float):
        return text_of(value)
    if sign == "%":
        return text_of(value * 100) + sign
    if sign[-1] in CURRENCY_SIGNS:
        return f"{'-' if value < 0 else ''}{sign}{text_of(abs(value))}"
    return f"{text_of(value)} {sign}"


def column_number(letters: bytes) -> int:
    """Convert a column's letters to its number: A is 1, and AA is 27."""
    return sum((letter - 64) * int(26**power) for power, letter in enumerate(letters[:-9:-1]))


def _sign_of(code: str) -> str:
    if "%" in _LITERAL.sub("", code):
        return "%"
    found = _CURRENCY.search(_NO_SIGN.sub("", code))
    return found[found.lastindex or 0].strip() if found else ""


def _signs_by_style(archive: zipfile.ZipFile) -> dict[str, str]:
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = _BUILT_IN | {entry.get("numFmtId", ""): entry.get("formatCode", "") for entry in own}
    return {
        str(number): sign
        for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if (sign := _sign_of(codes.get(style.get("numFmtId", ""), "")))
    }


def _sheet_path(archive: zipfile.ZipFile, title: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == title)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(entry.get("Target", "") for entry in links if entry.get("Id") == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _styled_cells(events: Iterator[tuple[str, ElementTree.Element]]) -> Iterator[tuple[str, str]]:
    for _, element in events:
        if element.tag.endswith("}c"):
            yield element.get("s", "0"), element.get("r", "")
        element.clear()
