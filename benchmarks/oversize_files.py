"""Small files that stand for gigabytes. A `Writer` writes one to the path that it is given."""

import gzip
import json
import sqlite3
import zipfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as arrow
from pyarrow import parquet

Writer = Callable[[Path], object]

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
WIDE_RECORD = json.dumps(dict.fromkeys(range(1_000), 1))
_LONG = "x" * 32_000


def packed(start: str, repeated: str, times: int, end: str = "") -> Writer:
    """Make a writer of a gzip file, in which one text is repeated between a start and an end."""
    return lambda path: path.write_bytes(gzip.compress((start + repeated * times + end).encode()))


def write_zip(path: Path, members: dict[str, str]) -> None:
    """Write a ZIP archive of texts by name."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)


def xlsx(rows: str, times: int = 1, shared: str = _LONG) -> Writer:
    """Make a writer of a workbook with these rows below a header. `shared` is string number 1."""
    header = '<row><c t="s"><v>0</v></c></row>'
    return lambda path: write_zip(
        path,
        {
            "_rels/.rels": f'<Relationships><Relationship Id="r" Type="{_OFFICE}/officeDocument" '
            'Target="xl/workbook.xml"/></Relationships>',
            "xl/workbook.xml": f'<workbook xmlns:r="{_OFFICE}"><sheets>'
            '<sheet name="a" sheetId="1" r:id="r"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f'<Relationships><Relationship Id="r" Type="{_OFFICE}/'
            'worksheet" Target="worksheets/sheet1.xml"/></Relationships>',
            "xl/sharedStrings.xml": f"<sst><si><t>name</t></si><si><t>{shared}</t></si></sst>",
            "xl/worksheets/sheet1.xml": '<worksheet><dimension ref="A1:XFD1048576"/>'
            f"<sheetData>{header}{rows * times}</sheetData></worksheet>",
        },
    )


def ods(text: str, rows: int = 1, columns: int = 1) -> Writer:
    """Make a writer of a spreadsheet with one repeated cell below a header."""
    row = (
        '<table:table-row table:number-rows-repeated="{}"><table:table-cell '
        'table:number-columns-repeated="{}" office:value-type="string"><text:p>{}</text:p>'
        "</table:table-cell></table:table-row>"
    )
    return lambda path: write_zip(
        path,
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": '<office:document-content><table:table table:name="a">'
            f"{row.format(1, 1, 'name')}{row.format(rows, columns, text)}"
            "</table:table></office:document-content>",
        },
    )


def sqlite(rows: int, *added: str) -> Writer:
    """Make a writer of a database whose columns are added after its rows, which so stay small."""

    def write(path: Path) -> None:
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("CREATE TABLE items (id INTEGER PRIMARY KEY)")
            db.executemany("INSERT INTO items VALUES (?)", ((n,) for n in range(rows)))
            for number, column in enumerate(added):
                db.execute(f"ALTER TABLE items ADD COLUMN c{number} {column}")

    return write


def repeats(value: object, times: int) -> Any:
    """Return an Arrow array that stores a value once, and refers to it many times."""
    return arrow.DictionaryArray.from_arrays(np.zeros(times, np.int32), [value])


def in_one_list(values: Any) -> Any:
    """Return an Arrow array whose one cell lists all the values."""
    return arrow.ListArray.from_arrays([0, len(values)], values)


def parquet_of(column: Callable[[], Any], columns: int = 1, **options: Any) -> Writer:
    """Make a writer of a Parquet file with copies of one column."""

    def write(path: Path) -> None:
        table = arrow.table(dict.fromkeys((f"c{n}" for n in range(columns)), column()))
        parquet.write_table(table, path, compression="zstd", **options)

    return write


def prefixes(text: str, chunks: int) -> Writer:
    """Make a writer of a Parquet file that stores only what each text adds to the one before."""
    return parquet_of(
        lambda: arrow.chunked_array([arrow.array([text] * 100)] * chunks),
        use_dictionary=False,
        column_encoding="DELTA_BYTE_ARRAY",
    )


TABLES: dict[str, Writer] = {
    "xlsx, a shared string": xlsx('<row><c t="s"><v>1</v></c></row>', 100_000),
    "xlsx, a far cell": xlsx('<row><c r="XFD1048576"><v>1</v></c></row>'),
    "xlsx, a far row": xlsx(f'<row r="1048576">{"<c><v>1</v></c>" * 900}</row>'),
    "xlsx, empty rows": xlsx("<row/>", 15_000_000),
    "ods, a repeated text": ods(_LONG, 1_000, 100),
    "ods, repeated spaces": ods('<text:s text:c="2000000000"/>'),
    "gzip, commas": packed("", ",", 300_000_000),
    "gzip, fewer commas": packed("name,city\n", ",", 90_000_000),
    "gzip, empty lines": packed("name,city\n", "\n", 90_000_000),
    "gzip, one cell": packed("name\n😀", "x", 115_000_000),
    "gzip, a list of {}": packed("[", "{},", 33_000_000, "{}]"),
    "gzip, fewer {}": packed("[", "{},", 950_000, "{}]"),
    "gzip, a list of []": packed("[", "[],", 33_000_000, "[]]"),
    "gzip, a list of 0": packed('[{"a":[', "0,", 45_000_000, "0]}]"),
    "gzip, lines of {}": packed("", "{}\n", 33_000_000),
    "gzip, long numbers": packed("", f'{{"a":[{"1e308," * 300}1]}}\n', 12_000),
    "gzip, missing keys": packed(WIDE_RECORD, '{"0":1}', 99_000),
    "JSON, nested lists": packed("", "[", 5_000),
    "JSON, nested quotes": packed("[", '{"a":[', 60, '";"' + "]}" * 60 + "]"),
    "JSON, a long key": packed('[{"', ".", 99_000, '":1}]'),
    "SQLite, one huge cell": sqlite(3, "AS (hex(zeroblob(450000000)))"),
    "SQLite, printf": sqlite(3, "AS (printf('%.*c', 900000000, 'x'))"),
    "SQLite, many long cells": sqlite(100_000, "AS (id || hex(zeroblob(45000)))"),
    "SQLite, many columns": sqlite(100_000, *(f"AS (id * 1000 + {n})" for n in range(900))),
    "SQLite, slow cells": sqlite(500_000, "AS (length(hex(zeroblob(1000000 + id))))"),
    "SQLite, a long default": sqlite(100_000, f"DEFAULT '{_LONG}'"),
    "Parquet, a dictionary": parquet_of(lambda: repeats(_LONG, 100_000)),
    "Parquet, one in a list": parquet_of(
        lambda: in_one_list(repeats(_LONG, 100_000)), store_schema=False
    ),
    "Parquet, prefixes": prefixes(_LONG, 1_000),
    "Parquet, runs": parquet_of(lambda: np.zeros(4_000_000, int), 24),
    "Parquet, a long list": parquet_of(lambda: in_one_list(np.zeros(90_000_000, np.int8))),
}
SCHEMAS = {
    "schema, nested lists": f"noun = {'[' * 5_000}{']' * 5_000}",
    "schema, nested tables": f"columns = {'{a = ' * 5_000}1{'}' * 5_000}",
    "schema, a dotted key": f"{'a.' * 100_000}a = 1",
}
