"""The files of `make bench-oversize`, scaled down with the limits."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest

from advisor.catalog.table import limits, read_table, table_from_records
from advisor.errors import AdvisorError

files = pytest.importorskip("benchmarks.oversize_files")

LONG = "x" * 30_000
SHARED = '<row><c t="s"><v>1</v></c></row>'
# Each makes a file of some size: 1 is within the limits, and 200 far beyond them.
GROWING = {
    "shared string": lambda n: files.xlsx(SHARED, n),
    "shared string of a formula": lambda n: files.xlsx(SHARED.replace("<v>", "<f>A1</f><v>"), n),
    "ods rows": lambda n: files.ods(LONG, rows=n),
    "ods spaces": lambda n: files.ods(f'a<text:s text:c="{30_000 * n}"/>b'),
    "long lines": lambda n: files.packed("name\n", LONG + "\n", n),
    "commas": lambda n: files.packed("name,city\nArk,Ely\n", "," * 900, n),
    "empty lines": lambda n: files.packed("name,city\nArk,Ely\n", "\r" * 900, n),
    "objects": lambda n: files.packed("[", "{}," * 500, n, '{"a":1}]'),
    "lists": lambda n: files.packed('[{"a":[', "[]," * 500, n, "1]}]"),
    "json lines": lambda n: files.packed('{"a":1}', "\n{}" * 500, n),
    "missing keys": lambda n: files.packed(files.WIDE_RECORD, '{"0":1}' * 5, n),
    "long numbers": lambda n: files.packed('{"a":1}', f'{{"a":[{"1e308," * 40}1]}}\n', n),
    "generated column": lambda n: files.sqlite(n, "AS (hex(zeroblob(15000)))"),
    "default": lambda n: files.sqlite(n, f"DEFAULT '{LONG}'"),
    "dictionary": lambda n: files.parquet_of(lambda: files.repeats(LONG, n)),
    "dictionary in a list": lambda n: files.parquet_of(
        lambda: files.in_one_list(files.repeats(LONG, n)), store_schema=False
    ),
    "fixed width": lambda n: files.parquet_of(
        lambda: files.arrow.array([LONG] * n, files.arrow.binary(len(LONG))),
        write_statistics=False,
    ),
    "prefixes": lambda n: files.prefixes("x" * 300, n),
    "runs": lambda n: files.parquet_of(lambda: np.zeros(1_000 * n)),
    "long list": lambda n: files.parquet_of(lambda: files.in_one_list(np.zeros(1_000 * n))),
}


@pytest.fixture
def read(tmp_path):
    def read(write):
        (path := tmp_path / "things").unlink(missing_ok=True)
        write(path)
        return read_table(path)

    return read


@pytest.mark.parametrize("sized", GROWING.values(), ids=GROWING)
def test_a_file_may_grow_only_so_far(read, monkeypatch, sized):
    monkeypatch.setattr(limits, "FREE_GROWTH", 1_000_000)
    monkeypatch.setattr(limits, "MAX_GROWTH", 10)
    assert len(read(sized(1))) > 0
    with pytest.raises(AdvisorError, match=r"things grows to more than \d MB"):
        read(sized(200))


def test_a_large_file_may_grow_in_proportion_and_records_have_no_budget(read, monkeypatch):
    monkeypatch.setattr(limits, "FREE_GROWTH", 0)
    assert len(read(lambda path: path.write_text("name,city\n" + "a,\n" * 5_000))) == 5_000
    assert len(table_from_records([{"name": LONG}] * 500, "things")) == 500


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("xlsx, a far row", "stray cell"),
        ("ods, a repeated text", "over 2 GB"),
        ("Parquet, a dictionary", "over 2 GB"),
        ("JSON, nested lists", "nested too deep"),
        ("JSON, nested quotes", "more than 100,000 characters"),
        ("JSON, a long key", "more than 1,000 characters"),
        ("SQLite, one huge cell", "generated column.*more than 100,000 characters"),
        ("SQLite, printf", "generated column.*more than 100,000 characters"),
    ],
)
def test_at_full_size_the_cause_is_named(read, file, cause):
    with pytest.raises(AdvisorError, match=cause):
        read(files.TABLES[file])


def test_generated_columns_are_read_unless_they_take_too_long(read, monkeypatch):
    write = files.sqlite(500, "AS (printf('%s %03d %.*c', 'no.', id, 2, '*'))", "AS (printf(''))")
    columns = read(write).columns
    assert (columns["c0"].by_row()[7], columns["c1"].texts) == ("no. 007 **", [""])
    monkeypatch.setattr(limits, "MAX_SECONDS_COMPUTING", -1)
    with pytest.raises(AdvisorError, match="Drop its generated columns"):
        read(write)


def test_a_text_too_long_for_printf_is_not_taken_for_a_blank(read):
    with pytest.raises(AdvisorError, match="more than 100,000 characters"):
        read(files.sqlite(1, "AS (printf('%900000d', id))"))


def test_a_picture_in_a_write_ahead_log_is_within_the_files_size(tmp_path):
    with closing(sqlite3.connect(tmp_path / "live", isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("CREATE TABLE items AS SELECT 'Ark' AS name, zeroblob(1000000) AS picture")
        assert read_table(tmp_path / "live").columns["name"].texts == ["Ark"]
