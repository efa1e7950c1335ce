"""Reading JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from advisor.catalog.table import limits
from advisor.catalog.table.budget import spend
from advisor.catalog.table.cells import Table
from advisor.catalog.table.maps import is_geojson, is_overpass, read_geojson, read_overpass
from advisor.catalog.table.records import repeated_key_error, table_from_records
from advisor.catalog.table.values import clean
from advisor.errors import AdvisorError

_VALUES_A_CONTAINER = 4  # a list or a dict takes that much memory, even when empty
_NOT_SPACE = re.compile(r"[^\s\ufeff]")


def read_json(text: str, name: str) -> Table:
    """Read a table from the text of a JSON or JSON Lines file."""
    # Marks inside strings are counted too, which errs on the safe side and needs no parsing.
    containers = text.count("{") + text.count("[")
    limits.check_count(name, containers, limits.MAX_JSON_CONTAINERS, "lists and objects")
    spend(values=_VALUES_A_CONTAINER * containers + text.count(","))
    documents = list(_documents(text, name))
    lines = len(documents) != 1 or name.lower().removesuffix(".gz").endswith((".jsonl", ".ndjson"))
    return table_from_json(documents if lines else documents[0], name)


def table_from_json(document: object, name: str) -> Table:
    """Read the table in a parsed document: a list of objects, GeoJSON or an Overpass reply."""
    if isinstance(document, list):
        limits.check_shape(name, len(document), 1)
        if document and all(map(is_geojson, document)):
            return read_geojson({"features": document}, name)
        return table_from_records(document, name)
    if isinstance(document, dict):
        if is_geojson(document):
            return read_geojson(document, name)
        if is_overpass(document):
            return read_overpass(document, name)
    return table_from_records(_only_list_of_objects(document, name), name)


def _only_list_of_objects(document: object, name: str) -> list[Any]:
    members = document.items() if isinstance(document, dict) else ()
    lists = {
        clean(str(key)): value
        for key, value in members
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    if len(lists) == 1:
        return next(iter(lists.values()))
    found = f"several lists of objects ({', '.join(lists)})" if lists else "no list of objects"
    raise AdvisorError(f'{name} holds {found}. Give one, such as [{{"name": ...}}, ...].')


def _documents(text: str, name: str) -> Iterator[object]:
    """Yield the values in a text: JSON has one, and JSON Lines one a line."""
    decoder = json.JSONDecoder(object_pairs_hook=partial(_object, name), strict=False)
    end = count = 0
    while start := _NOT_SPACE.search(text, end):
        try:
            document, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise AdvisorError(
                f"{name}, line {error.lineno}, column {error.colno}: broken JSON ({error.msg}). "
                "Mend it there, or export the file again."
            ) from error
        except RecursionError as error:
            raise limits.too_deep_error(name) from error
        except ValueError as error:
            raise AdvisorError(f"{name} has a number too long to read. Quote it.") from error
        spend(values=1)
        limits.check_shape(name, count := count + 1, 1)
        yield document


def _object(name: str, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):  # the json module would silently keep the last
        raise repeated_key_error(name, pairs)
    return values
