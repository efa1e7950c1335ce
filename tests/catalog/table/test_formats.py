import csv
import datetime
import gzip
import io
import json
import sqlite3
import sys
from contextlib import closing

import numpy as np
import openpyxl
import pytest
from odf import opendocument, table, text

from advisor.catalog.table import read_table, table_from_records
from advisor.errors import AdvisorError

HEADER = ["id", "name", "rating", "parking", "payment"]
TEXTS = [
    ["1", "Señor Café", "4.5", "yes", "cash; cards"],
    ["2", 'Ark, "the" barge', "4", "no", "cash"],
    ["3", "Hatch", "", "", ""],
]
NATIVE = [
    [1, "Señor Café", 4.5, True, "cash; cards"],
    [2, 'Ark, "the" barge', 4.0, False, "cash"],
    [3, "Hatch", None, None, None],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in NATIVE]


def rows_of(found):
    columns = (cells.by_row() for cells in found.columns.values())
    return [list(found.columns), *map(list, zip(*columns, strict=True))]


def delimited(separator=",", end="\n", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n", **options).writerows([HEADER, *TEXTS])
    return out.getvalue().replace("\n", end)


def save_xlsx(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in (sheets or {"places": [HEADER, *NATIVE]}).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)


def save_ods(path, gap=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="places")
    for values in [HEADER, [""], *TEXTS]:
        row = table.TableRow(numberrowsrepeated=1 if any(values) else gap)
        for value in values:
            cell = table.TableCell(valuetype="string") if value else table.TableCell()
            cell.addElement(text.P(text=value))
            row.addElement(cell)
        sheet.addElement(row)
    book.spreadsheet.addElement(sheet)
    book.save(str(path))


def save_sqlite(path, name="my places"):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(f'CREATE TABLE "{name}" (id INTEGER, name, rating REAL, parking, payment)')
        db.executemany(f'INSERT INTO "{name}" VALUES (?, ?, ?, ?, ?)', TEXTS)


def save_parquet(path, records=RECORDS):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(arrow.Table.from_pylist(records), path)


FORMS = {
    "csv": delimited(),
    "tabs": delimited("\t"),
    "semicolons": delimited(";"),
    "bars": delimited("|"),
    "declared": "sep=;\r\n" + delimited(";"),
    "crlf": delimited(end="\r\n"),
    "cr": delimited(end="\r"),
    **{code: delimited().encode(code) for code in ("utf-8-sig", "utf-16", "cp1252")},
    "titles": "Places\nBy Ann, in March\n\n" + delimited(";"),
    "padded titles": "Places,,,,\nMade:,2024-03-01,,,\n" + delimited(),
    "gaps": delimited(end="\n\n , ,,,\n"),
    "trailing": delimited(end=",,\n"),
    "trailing in rows": delimited(end=",\n").replace(",\n", "\n", 1),
    "trailing in header": delimited().replace("\n", ",\n", 1),
    "padded": delimited(quoting=csv.QUOTE_ALL).replace('","', '\xa0" , "'),
    "header again": delimited() + ",".join(HEADER),
    "total": delimited() + "Total,,8.5,,\n",
    "gzip": gzip.compress(delimited().encode()),
    "json": json.dumps(RECORDS, indent=1),
    "wrapped json": json.dumps({"count": 3, "tags": ["a"], "places": RECORDS}),
    "json lines": gzip.compress("\n".join(map(json.dumps, RECORDS)).encode()),
    "geojson": json.dumps(
        {"type": "FeatureCollection", "features": [{"properties": each} for each in RECORDS]}
    ),
    "xlsx": save_xlsx,
    "ods": save_ods,
    "sqlite": save_sqlite,
    "parquet": save_parquet,
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "places #1.data"


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_table(form, path):
    if callable(form):
        form(path)
    else:
        path.write_bytes(form.encode() if isinstance(form, str) else form)
    assert rows_of(read_table(path)) == [HEADER, *TEXTS]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (float("nan"), ""),
        (np.datetime64("NaT", "s"), ""),
        (np.float32(4.1), "4.1"),
        (1e-7, "0.0000001"),
        (np.int64(2**60), str(2**60)),
        (np.True_, "yes"),
        (datetime.datetime(2024, 3, 1), "2024-03-01"),
        (np.datetime64("2024-03-01T12:30"), "2024-03-01T12:30:00"),
        (np.array([1.0, 2.5]), "1; 2.5"),
        ("\xa0a\0b\x1bc\ud800d\r\ne ", "a b c d e"),
    ],
)
def test_a_native_value_becomes_text(value, expected):
    assert rows_of(table_from_records(iter([{"id": 1, "x": value}]), "t"))[1] == ["1", expected]


def test_nested_values_are_flattened(path):
    records = [{"id": 1, "at": {"city": "Ely"}, "pay": ["a", "b"]}, {"id": 2, "at": None}]
    save_parquet(path, records)
    expected = [["id", "at.city", "pay"], ["1", "Ely", "a; b"], ["2", "", ""]]
    assert rows_of(read_table(path)) == rows_of(table_from_records(records, "t")) == expected


def test_a_sheet_is_chosen_by_name_and_keeps_its_row_numbers(path):
    save_xlsx(path, a=[HEADER, *NATIVE], b=[[], [], [None, "Cars"], [None, "a", "b"], [None, 1, 2]])
    found = read_table(path, part="b")
    assert (rows_of(found), found.place_of(0)) == ([["a", "b"], ["1", "2"]], "row 5")
    with pytest.raises(AdvisorError, match='no sheet "c"'):
        read_table(path, part="c")


def test_a_far_away_cell_is_refused(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "name"
    book.save(path)
    with pytest.raises(AdvisorError, match="stray cell"):
        read_table(path)
    save_ods(path, gap=6_000_000)
    with pytest.raises(AdvisorError, match="stray cell"):
        read_table(path)


def test_one_of_several_sqlite_tables_must_be_named(path):
    save_sqlite(path, "a")
    save_sqlite(path, "b")
    assert read_table(path, part="b").place_of(2) == "record 3"
    with pytest.raises(AdvisorError, match=r"a, b\. Set `part`"):
        read_table(path)


def test_parquet_without_pyarrow_gives_the_cure(path, monkeypatch):
    path.write_bytes(b"PAR1\x15")
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(AdvisorError, match=r'pip install "\.\[parquet\]"'):
        read_table(path)


@pytest.mark.parametrize(
    ("file", "rows"),
    [
        ("catalogs/entree.csv", 4160),
        ("catalogs/zomato.csv", 9551),
        ("catalogs/michelin-starred.csv", 2075),
        ("catalogs/brooklyn-overpass.json", 748 - 2),
        ("catalogs/salzburg.geojson", 326 - 4),
        ("catalogs/boardgames.csv", 20342),
        ("catalogs/electric-cars.xlsx", 53),
        ("movielens-small/ratings.csv", 100836),
    ],
)
def test_real_files_keep_their_rows(real_data, file, rows):
    assert len(read_table(real_data / file)) == rows
