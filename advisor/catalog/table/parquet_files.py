"""Reading a Parquet file, with the optional pyarrow."""

from collections import defaultdict
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from advisor.catalog.table import limits
from advisor.catalog.table.budget import spend
from advisor.catalog.table.building import table_from_columns
from advisor.catalog.table.cells import Cells, Table
from advisor.catalog.table.values import clean, text_of
from advisor.errors import AdvisorError, requires_extra

_BYTES_AT_ONCE = 500_000_000


def read_parquet(path: Path) -> Table:
    """Read a Parquet file as a table. Each field of a struct becomes a column."""
    name = path.name
    with requires_extra("parquet", f"The Parquet file {name}"):
        arrow, parquet = import_module("pyarrow"), import_module("pyarrow.parquet")
    try:
        # Spark's timestamps would overflow as nanoseconds, after the year 2262.
        with parquet.ParquetFile(path, coerce_int96_timestamp_unit="us") as file:
            _measure(path, file.metadata)
            data = file.read()
        while any(map(arrow.types.is_struct, data.schema.types)):
            data = data.flatten()
        header = data.column_names
        columns = [_cells(column.combine_chunks()) for column in data.columns]
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise AdvisorError(
            f"{name} is a broken Parquet file ({clean(str(error))}). Export it again."
        ) from error
    return table_from_columns(name, header, columns, np.arange(1, len(data) + 1, dtype=np.int32))


def _measure(path: Path, about: Any) -> None:
    """Spend every value, those in lists too, and each text as often as it occurs."""
    limits.check_shape(path.name, about.num_rows, about.num_columns)
    groups = list(map(about.row_group, range(about.num_row_groups)))
    limits.check_bytes(path.name, size := sum(group.total_byte_size for group in groups))
    values = sum(g.column(at).num_values for g in groups for at in range(about.num_columns))
    limits.check_count(path.name, values, limits.MAX_CELLS, "values")
    spend(values=values, text=size)
    for at in range(about.num_columns):
        leaf = about.schema.column(at)
        for number, group in enumerate(groups):
            if leaf.physical_type == "BYTE_ARRAY":
                _measure_texts(path, about, number, group.column(at))
            elif leaf.physical_type == "FIXED_LEN_BYTE_ARRAY":
                spend(repeated=leaf.length * group.column(at).num_values)


def _measure_texts(path: Path, about: Any, group: int, chunk: Any) -> None:
    from pyarrow.parquet import ParquetFile

    column = [chunk.path_in_schema]
    if "DELTA_BYTE_ARRAY" in chunk.encodings:  # each text may repeat the one before
        as_dictionary, rows = None, _BYTES_AT_ONCE // (chunk.total_uncompressed_size + 1) + 1
    elif any("DICTIONARY" in encoding for encoding in chunk.encodings):
        as_dictionary, rows = column, limits.MAX_ROWS
    else:
        return
    with ParquetFile(path, metadata=about, read_dictionary=as_dictionary) as file:
        for batch in file.iter_batches(rows, [group], column):
            spend(repeated=sum(map(_text_size, batch.columns)))


def _text_size(array: Any) -> int:
    import pyarrow as arrow
    from pyarrow import compute

    if arrow.types.is_dictionary(array.type):
        lengths = compute.binary_length(array.dictionary).take(array.indices)
        return int(compute.sum(lengths).as_py() or 0)
    if arrow.types.is_struct(array.type):
        return sum(map(_text_size, array.flatten()))
    return _text_size(array.values) if array.type.num_fields else int(array.nbytes)


def _cells(column: Any) -> Cells:
    import pyarrow as arrow

    if arrow.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if "[ns" in str(column.type):
        column = column.cast(_in_microseconds(column.type), safe=False)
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


def _in_microseconds(kind: Any) -> Any:
    """Return the type with no nanoseconds at any depth, since Python's times cannot hold them."""
    import pyarrow as arrow

    match kind:
        case arrow.TimestampType(unit="ns"):
            return arrow.timestamp("us", kind.tz)
        case arrow.Time64Type():
            return arrow.time64("us")
        case arrow.DurationType(unit="ns"):
            return arrow.duration("us")
        case arrow.StructType():
            return arrow.struct([field.with_type(_in_microseconds(field.type)) for field in kind])
        case arrow.MapType():
            return arrow.map_(_in_microseconds(kind.key_type), _in_microseconds(kind.item_type))
        case arrow.ListType() | arrow.LargeListType() | arrow.FixedSizeListType():
            return arrow.large_list(_in_microseconds(kind.value_type))
    return kind
