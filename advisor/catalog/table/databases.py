"""Files whose columns have names and types already: SQLite and Parquet."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from advisor.catalog.table import limits
from advisor.catalog.table.cells import Cells, Table
from advisor.catalog.table.gathering import assemble, gather, in_batches
from advisor.catalog.table.values import clean, text_of
from advisor.errors import AdvisorError, needing_extra, unknown_name

_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"


def read_sqlite(path: Path, part: str) -> Table:
    name = path.name
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as db:
            tables = [str(table) for (table,) in db.execute(_TABLES)]
            quoted = '"' + _choose(tables, name, part).replace('"', '""') + '"'
            (size,) = db.execute(f"SELECT count(*) FROM {quoted}").fetchone()
            rows = db.execute(f"SELECT * FROM {quoted}")
            header = [column[0] for column in rows.description]
            limits.check_shape(name, size, len(header))
            return gather(name, header, in_batches(list(map(text_of, row)) for row in rows))
    except (sqlite3.Error, UnicodeError) as error:
        raise AdvisorError(
            f"{name} is a broken or locked SQLite file ({clean(str(error))}). "
            "Close the program that is writing it, or export the table again."
        ) from error


def _choose(tables: list[str], name: str, part: str) -> str:
    if part and part not in tables:
        raise unknown_name(f"{name} has no table", part, map(clean, tables))
    if not tables:
        raise AdvisorError(f"{name} has no tables. It needs one, with a row for each item.")
    if not part and len(tables) > 1:
        raise AdvisorError(
            f"{name} has several tables: {clean(', '.join(tables))}. "
            "Set `part` in the schema to the one that holds the items."
        )
    return part or tables[0]


def read_parquet(path: Path) -> Table:
    name = path.name
    with needing_extra("parquet", f"The Parquet file {name}"):
        arrow, parquet = import_module("pyarrow"), import_module("pyarrow.parquet")
    try:
        with parquet.ParquetFile(path) as file:
            about = file.metadata
            limits.check_shape(name, about.num_rows, about.num_columns)
            groups = map(about.row_group, range(about.num_row_groups))
            limits.check_bytes(name, sum(group.total_byte_size for group in groups))
            data = file.read()
        while any(map(arrow.types.is_struct, data.schema.types)):
            data = data.flatten()
        header = data.column_names
        columns = [_cells(arrow, column.combine_chunks()) for column in data.columns]
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise AdvisorError(
            f"{name} is a broken Parquet file ({clean(str(error))}). Export it again."
        ) from error
    return assemble(name, header, columns, np.arange(1, len(data) + 1, dtype=np.int32))


def _cells(arrow: Any, column: Any) -> Cells:
    if arrow.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    try:
        encoded = column.dictionary_encode(null_encoding="encode")
        column, rows = encoded.dictionary, encoded.indices.to_numpy()
    except arrow.ArrowNotImplementedError:  # lists
        rows = np.arange(len(column))
    floating = arrow.types.is_floating(column.type)  # NumPy keeps a float32 free of noise
    values = column.to_numpy(zero_copy_only=False) if floating else column.to_pylist()
    known = defaultdict[str, int](count().__next__)
    codes = np.fromiter(map(known.__getitem__, map(text_of, values)), np.int32)
    return Cells(list(known), codes[rows])
