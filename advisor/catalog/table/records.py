"""Dicts as rows."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise, repeat

from advisor.catalog.table import limits
from advisor.catalog.table.cells import Table
from advisor.catalog.table.gathering import gather, in_batches
from advisor.catalog.table.values import clean, text_of
from advisor.errors import AdvisorError


def table_from_records(records: Iterable[Mapping[str, object]], name: str) -> Table:
    """A table with a column for each key of any record. Nested keys become "a.b".

    >>> table = table_from_records([{"name": "Ark", "seats": {"inside": 40.0}}], "places")
    >>> table.columns["seats.inside"].by_row()
    ['40']
    """
    if not isinstance(records, Iterable):
        raise AdvisorError(f"{name} is not a list of records. Give a dict for each item.")
    rows: list[dict[str, str]] = []
    keys: dict[str, str] = {}
    for number, record in enumerate(records, 1):
        rows.append(flattened(record, name, number))
        keys.update(rows[-1])
        limits.check_shape(name, number, len(keys))
    # A null in place of a nested object is no column of its own.
    parents = {key[:at] for key in keys for at, letter in enumerate(key) if letter == "."}
    header = [key for key in keys if key not in parents or any(row.get(key) for row in rows)]
    return gather(name, header, in_batches(list(map(row.get, header, repeat(""))) for row in rows))


def flattened(record: object, name: str, number: int) -> dict[str, str]:
    if not isinstance(record, Mapping):
        raise AdvisorError(
            f"{name}, record {number}: found {type(record).__name__} in place of named values. "
            'Give each item as {"name": ...}; for a DataFrame, use to_dict("records").'
        )
    try:
        leaves = list(_leaves(record, "", 1))
    except RecursionError as error:
        raise limits.too_deep(name) from error
    except ValueError as error:
        raise AdvisorError(f"{name}, record {number}: {error}. Give that value as text.") from error
    row = dict(leaves)
    if len(row) < len(leaves):
        raise repeated_key(f"{name}, record {number}", leaves)
    return row


def repeated_key(where: str, pairs: Iterable[tuple[str, object]]) -> AdvisorError:
    keys = sorted(key for key, _ in pairs)
    key = next(key for key, following in pairwise(keys) if key == following)
    return AdvisorError(f'{where} repeats the key "{clean(key)}". Give each value its own name.')


def _leaves(record: Mapping[str, object], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    if depth > limits.MAX_DEPTH:
        raise RecursionError
    for key, value in record.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, f"{prefix}{key}.", depth + 1)
        else:
            yield f"{prefix}{key}", text_of(value)
