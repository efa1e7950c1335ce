"""Opening a file, and telling its format from its content."""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from advisor.catalog.table import limits
from advisor.catalog.table.budget import budget_for, spend
from advisor.catalog.table.cells import Table
from advisor.catalog.table.column_names import refuse_repeats
from advisor.catalog.table.delimited import read_delimited
from advisor.catalog.table.json_files import read_json
from advisor.catalog.table.parquet_files import read_parquet
from advisor.catalog.table.sqlite_files import read_sqlite
from advisor.errors import AdvisorError

_GZIP = b"\x1f\x8b"
_WORKBOOKS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".geojson")
_MARKUP = re.compile(r"\s*(%PDF-|<\?xml|<!doctype|<html|<table|\{\\rtf)", re.IGNORECASE)
_BINARY = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_FORMATS = "CSV, Excel, OpenDocument, JSON, Parquet or SQLite"


def read_table(
    path: Path,
    *,
    encoding: str = "",
    part: str = "",
    headerless: Sequence[str] = (),
    lenient: bool = False,
) -> Table:
    """Read the table in a file. `part` names a sheet or a SQLite table.

    A text file may lack a header if `headerless` says what its first columns are then. If
    `lenient`, a rare row with too many or too few cells is left out, and listed in `skipped`; and a
    column whose header repeats is renamed, and listed in `repeats`.
    """
    path = Path(path)
    with budget_for(path.name, _size(path)):
        table = _read(path, encoding, part, headerless, lenient=lenient)
    return table if lenient else refuse_repeats(table)


def _size(path: Path) -> int:
    """Return a file's size. A pipe's is unknown, so it is given the largest budget."""
    with _explaining_read_errors(path):
        if path.is_dir():
            raise AdvisorError(f"{path} is a folder. Give the file that holds the table.")
        return path.stat().st_size if path.is_file() else limits.MAX_BYTES


@contextmanager
def _explaining_read_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise AdvisorError(f"Cannot read {path}: {cause}. Check the path.") from error


def _read(
    path: Path, encoding: str, part: str, headerless: Sequence[str], *, lenient: bool
) -> Table:
    name = path.name
    with _explaining_read_errors(path), path.open("rb") as file:
        magic = file.peek(16)
        if magic.startswith(b"SQLite format 3\0"):
            return read_sqlite(path, part)
        if magic.startswith(b"PAR1") and not magic[4:5].decode("latin-1").isprintable():
            return read_parquet(path)
        raw = _decompress(path) if magic.startswith(_GZIP) else file.read()
    if raw.startswith(_WORKBOOKS):
        from advisor.catalog.table.workbooks import read_workbook

        return read_workbook(raw, name, part)
    text, encoding = _decode(raw, name, encoding)
    del raw
    start = text[:8000]
    _check_is_table_text(start, name)
    named_json = name.lower().removesuffix(".gz").endswith(_JSON_SUFFIXES)
    if _JSON.match(start) or (named_json and start.strip()):
        return replace(read_json(text, name), encoding=encoding)
    return replace(read_delimited(text, name, headerless, lenient=lenient), encoding=encoding)


def _check_is_table_text(start: str, name: str) -> None:
    if _MARKUP.match(start):
        raise AdvisorError(f"{name} is a document or a web page. Save its table as {_FORMATS}.")
    if len(_BINARY.findall(start)) > 3 + len(start) / 25:
        raise AdvisorError(
            f"{name} is a binary file, not a table. Save it as {_FORMATS}; "
            "if it is text, set `encoding` in the schema."
        )


def _decompress(path: Path) -> bytes:
    try:
        with gzip.open(path) as file:
            while piece := file.read(1 << 20):  # measured first, so that a bomb takes no memory
                spend(text=len(piece))
                limits.check_bytes(path.name, file.tell())
            file.seek(0)
            return file.read()
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise AdvisorError(
            f"{path.name} is a broken gzip file ({error}). Download or pack it again."
        ) from error


def _decode(raw: bytes, name: str, encoding: str) -> tuple[str, str]:
    """Return the text, and the encoding that it was read in."""
    if not encoding:
        from bs4 import UnicodeDammit

        found = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252", "latin-1"])
        return found.unicode_markup or "", found.original_encoding or ""
    try:
        return raw.decode(encoding).removeprefix("\ufeff"), encoding
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise AdvisorError(
            f"{name}, line {line}: the text is not {encoding}. "
            "Set `encoding` in the schema to the file's own, or save it as UTF-8."
        ) from error
    except (LookupError, ValueError) as error:
        raise AdvisorError(
            f'Cannot read {name} in the encoding "{encoding}". Name one such as utf-8 or cp1252.'
        ) from error
