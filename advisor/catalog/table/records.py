"""Reading dicts as the rows of a table."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, pairwise, repeat

from advisor.catalog.table import limits
from advisor.catalog.table.budget import spend
from advisor.catalog.table.building import in_batches, table_from_batches
from advisor.catalog.table.cells import Table
from advisor.catalog.table.values import clean, text_of
from advisor.errors import AdvisorError

_BYTES_A_CELL = 4
_MOST_LEAVES = 50_000  # more than there may be columns, since a dict in a cell may become a list


class _LongKeyError(Exception):
    pass


def table_from_records(records: Iterable[Mapping[str, object]], name: str) -> Table:
    """Build a table with a column for each key of any record. Nested keys become "a.b".

    >>> table = table_from_records([{"name": "Ark", "seats": {"inside": 40.0}}], "places")
    >>> table.columns["seats.inside"].by_row()
    ['40']
    """
    if not isinstance(records, Iterable):
        raise AdvisorError(f"{name} is not a list of records. Give a dict for each item.")
    rows: list[dict[str, str]] = []
    keys: dict[str, str] = {}
    for number, record in enumerate(records, 1):
        rows.append(flatten_record(record, name, number))
        keys.update(rows[-1])
        limits.check_shape(name, number, len(keys))
    spend(text=_BYTES_A_CELL * len(rows) * len(keys))  # a key that a record lacks is a cell too
    # A null in place of a nested object is no column of its own.
    parents = {key for key in keys if any(map(str.startswith, keys, repeat(f"{key}.")))}
    header = [key for key in keys if key not in parents or any(row.get(key) for row in rows)]
    return table_from_batches(
        name, header, in_batches(list(map(row.get, header, repeat(""))) for row in rows)
    )


def flatten_record(record: object, name: str, number: int) -> dict[str, str]:
    """Flatten a record into texts under dotted keys. `name` and `number` place it in an error."""
    if not isinstance(record, Mapping):
        raise AdvisorError(
            f"{name}, record {number}: found {type(record).__name__} in place of named values. "
            'Give each item as {"name": ...}; for a DataFrame, use to_dict("records").'
        )
    try:
        leaves = list(islice(_leaves(record, "", 1), _MOST_LEAVES + 1))
    except RecursionError as error:
        raise limits.too_deep_error(name) from error
    except _LongKeyError as error:
        raise AdvisorError(
            f"{name}, record {number}: a key, with those that it is nested in, has more than "
            f"{limits.MAX_KEY_LENGTH:,} characters, the limit. Shorten it."
        ) from error
    except ValueError as error:
        raise AdvisorError(f"{name}, record {number}: {error}. Give that value as text.") from error
    if len(leaves) > _MOST_LEAVES:
        limits.check_shape(name, 1, len(leaves))
    row = dict(leaves)
    spend(text=sum(map(len, row.values())))
    if len(row) < len(leaves):
        raise repeated_key_error(f"{name}, record {number}", leaves)
    return row


def repeated_key_error(where: str, pairs: Iterable[tuple[str, object]]) -> AdvisorError:
    """Return the error for a record that has one key twice."""
    keys = sorted(key for key, _ in pairs)
    key = next(key for key, following in pairwise(keys) if key == following)
    return AdvisorError(f'{where} repeats the key "{clean(key)}". Give each value its own name.')


def _leaves(record: Mapping[str, object], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    if depth > limits.MAX_DEPTH:
        raise RecursionError
    for key, value in record.items():
        if len(path := f"{prefix}{key}") > limits.MAX_KEY_LENGTH:
            raise _LongKeyError
        if isinstance(value, Mapping):
            yield from _leaves(value, f"{path}.", depth + 1)
        else:
            yield sys.intern(path), text_of(value)  # all records share one copy of a key
