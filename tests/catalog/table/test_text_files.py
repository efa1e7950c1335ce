import gzip
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor.catalog.table import limits, read_table
from advisor.errors import AdvisorError


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "things.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(path, **options)

    return read


@pytest.mark.parametrize(
    ("content", "header"),
    [
        ("dish\nSoup\nFish; chips\nPie\n", ["dish"]),
        ("country,2019,2020\nPeru,1.5,2\nChad,3,4\n", ["country", "2019", "2020"]),
        (",dish\n0,Soup\n1,Pie\n", ["column 1", "dish"]),
        ("dish;cost\nSoup;1,5\nPie;2,5\n", ["dish", "cost"]),
        ("dish,weight\n,[kg]\nSoup,1\nPie,2\n", ["dish", "weight (kg)"]),
        ("[id],[dish]\n1,Soup\n", ["[id]", "[dish]"]),
        ("dish,cost\n\nSoup,\nPie,2\n", ["dish", "cost"]),
    ],
)
def test_the_header_is_found(read, content, header):
    assert list(read(content).columns) == header


def test_a_row_knows_its_line(read):
    table = read('Menu\n\nname,note\nSoup,"hot\r\nand thin"\n\n,\n' + "Pie,cold\n" * 600)
    assert [table.place_of(row) for row in (0, 1, 600)] == ["line 4", "line 8", "line 607"]


def test_texts_are_distinct_after_cleaning(read):
    assert read("name\nPie\nPie \n\xa0Pie\n").columns["name"].texts == ["Pie"]


@pytest.mark.parametrize(
    ("written", "named"),
    [
        ("utf-8", "utf-8"),
        ("utf-8-sig", "utf-8"),
        ("cp1252", "windows-1252"),
        ("utf-16", "utf-16le"),
    ],
)
def test_the_encoding_is_found_and_named(read, written, named):
    table = read("name,price\nMug,€10\n".encode(written))
    assert (table.columns["price"].texts, table.encoding) == (["€10"], named)


def test_a_given_encoding_is_used(read):
    assert read("name\nЩи\n".encode("cp1251"), encoding="cp1251").columns["name"].texts == ["Щи"]
    with pytest.raises(AdvisorError, match="line 2: the text is not utf-8"):
        read(b"name\n\xe9\n", encoding="utf-8")
    with pytest.raises(AdvisorError, match="klingon"):
        read("name\nPie\n", encoding="klingon")


BAD = {
    "is empty": " \n\n",
    "has no rows": "name,city\n",
    "no header: line 1": "1,Ark,Thai\n2,Hatch,Greek\n",
    "no header: line 2": "\nArk,Thai\nHatch,Thai\n",
    "line 3: the header has 2 cells but this row has 1": "name,city\nArk,Ely\nHatch\n",
    "line 2: the header has 2 cells but this row has 3": "name,city\nArk, Inc,\nHatch,Ely\n",
    "line 3: an unclosed quote": 'name,city\nArk,Ely\n"Hatch,Ely\nPerk,Ely\n',
    "line 2: an unclosed quote": 'name,city\n"Ark,Ely\n"Hatch",Ely\n',
    'repeats the header "City"': "name,city,City\nArk,Ely,Ely\n",
    "binary file": bytes(range(256)),
    "web page": "<!DOCTYPE html>\n<p>Not found</p>\n",
    "broken gzip": gzip.compress(b"name\nArk\n")[:-6],
    "line 2, column 1: broken JSON": '[{"name": "Ark"},\n',
    'repeats the key "a"': '[{"a": 1, "a": 2}]',
    "several lists": '{"a": [{"x": 1}], "b": [{"x": 1}]}',
    "record 2: found int": '[{"a": 1}, 2]',
    "too deep": "[" * 100_000,
    "more than 20 levels": "[" + '{"a":' * 30 + "1" + "}" * 30 + "]",
    "broken or locked workbook": b"PK\x03\x04 cut short",
    "broken or locked SQLite": b"SQLite format 3\0" + b"x" * 200,
    "Parquet file": b"PAR1\x15 cut short",
    "1,000 columns": "a," * 1001 + "\n",
    "line 3: a cell has more than 100,000": "name\nArk\n" + "x" * 100_001,
    "line 2: a cell has more than 100,000": "name\n" + "x" * 200_000,
    "5,000,000 rows": "name\n" + "x\n" * 6_000_000,
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_input_is_refused_with_the_file_and_the_cause(read, cause):
    with pytest.raises(AdvisorError, match=f"things.csv.*{cause}"):
        read(BAD[cause])


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(AdvisorError, match="Check the path"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(AdvisorError, match="is a folder"):
        read_table(tmp_path)


@pytest.mark.parametrize(("limit", "cause"), [("MAX_BYTES", "unpacked"), ("MAX_CELLS", "cells")])
def test_a_small_file_that_unpacks_too_large_is_refused(read, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(AdvisorError, match=cause):
        read(gzip.compress(b"name,city\n" + b"Ark,Ely\n" * 600))


PIECES = [bytes([byte]) for byte in b',;\t"\n\r a1[]{}:\0\xe9'] + [
    *(b"name", b"sep=", b"\xff\xfe", b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"),
    *(b'{"elements":[', b'{"a":1}'),
]


@settings(max_examples=300)
@given(st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map(b"".join))
def test_any_bytes_give_a_table_or_an_advisor_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(content)
    with suppress(AdvisorError):
        assert len(read_table(path)) > 0
