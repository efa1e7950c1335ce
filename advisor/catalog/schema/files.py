"""Reading and writing a schema as TOML, with which a user overrides what is inferred."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields
from os import PathLike
from pathlib import Path
from typing import Any

import tomli_w

from advisor.catalog.attribute import Kind
from advisor.catalog.schema import ColumnSchema, Role, Schema
from advisor.catalog.schema.toml_text import check_depth, read_toml
from advisor.catalog.semantics.meaning import Meaning, Measure
from advisor.catalog.table.values import text_of
from advisor.errors import AdvisorError, unknown_name

SchemaSource = str | PathLike[str] | Mapping[str, Any] | None
_SHAPE = "Give each column's keys under columns.NAME."
_GUIDE = f"""\
# Edit this, and pass it back with --schema. Whatever you delete is inferred again.
# Roles: {", ".join(Role)}. Kinds: {", ".join(Kind)}.
# A column can also have a question, a weight, other names, and synonyms for its values.

"""


@dataclass(frozen=True)
class Overrides:
    """The stated parts of a schema. Each column maps fields of `ColumnSchema` to their values."""

    noun: str = ""
    encoding: str = ""
    part: str = ""
    credit: str = ""
    timezone: str = ""
    columns: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    meanings: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # fields of `Meaning`

    def as_schema(self) -> Schema:
        """Convert to a schema. Every column must have been stated in full."""
        columns = {
            name: ColumnSchema(**keys, meaning=Meaning(**self.meanings[name]))
            for name, keys in self.columns.items()
        }
        return Schema(self.noun, columns, self.encoding, self.part, self.credit, self.timezone)


def read_overrides(source: SchemaSource) -> Overrides:
    """Read and check a schema from a TOML file or a dict. None states nothing."""
    if source is None or isinstance(source, Mapping):
        try:
            check_depth(source)
        except ValueError as error:
            raise AdvisorError(f"Cannot read the schema: {error}. {_SHAPE}") from error
        return _overrides(_read_keys(source or {}, _FILE_KEYS, "The schema"))
    try:
        plain = read_toml(source)
    except (OSError, ValueError) as error:
        raise AdvisorError(
            f"Cannot read the schema {source}: {error}. It must be a TOML file. {_SHAPE}"
        ) from error
    return _overrides(_read_keys(plain, _FILE_KEYS, str(source)))


def _overrides(stated: dict[str, Any]) -> Overrides:
    """Set each column's meaning apart from its other keys, among which a file gives it."""
    meanings = {
        name: {key.name: keys.pop(key.name) for key in fields(Meaning) if key.name in keys}
        for name, keys in stated.get("columns", {}).items()
    }
    return Overrides(**stated, meanings=meanings)


def schema_to_dict(schema: Schema) -> dict[str, Any]:
    """Convert a schema to plain data, which `read_overrides` reads back unchanged."""
    stated = {key: value for key, value in vars(schema).items() if value and key != "columns"}
    return stated | {"columns": {name: _column_to_dict(c) for name, c in schema.columns.items()}}


def write_schema_file(schema: Schema, path: Path) -> None:
    """Write a schema to a new TOML file. An existing file is refused."""
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(_GUIDE + tomli_w.dumps(schema_to_dict(schema)))
    except OSError as error:
        raise AdvisorError(f"Cannot write {path}: {error.strerror}. Name a new file.") from error


def _column_to_dict(column: ColumnSchema) -> dict[str, Any]:
    plain = asdict(column)
    plain |= plain.pop("meaning")
    plain["order"] = [rank[0] if len(rank) == 1 else list(rank) for rank in column.order]
    return {
        key: str(value) if isinstance(value, str) else value
        for key, value in plain.items()
        if value
    }


def _read_keys(
    plain: Any, readers: Mapping[str, Callable[[Any], Any]], where: str
) -> dict[str, Any]:
    read = {}
    for key, value in _table(plain).items():
        if key not in readers:
            raise unknown_name(f"{where} has an unknown key", key, readers)
        try:
            read[key] = readers[key](value)
        except ValueError as error:
            raise AdvisorError(f"{where}: {key} must be {error}, not {value!r:.80}.") from None
    return read


def _table(value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise ValueError("a table of tables")
    return value


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("text in quotes")
    return value


def _timezone(value: Any) -> str:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(_text(value)).key
    except (KeyError, OSError, ValueError):
        raise ValueError('the name of a time zone, such as "Europe/Vienna"') from None


def _flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def _texts(value: Any) -> tuple[str, ...]:
    """Read a list of texts. One text stands for a list of one."""
    return tuple(map(str, value)) if isinstance(value, list | tuple) else (str(value),)


def _order(value: Any) -> tuple[tuple[str, ...], ...]:
    if not isinstance(value, list | tuple):
        raise ValueError("a list of the values, lowest first")
    return tuple(map(_texts, value))


def _weight(value: Any) -> float:
    if not isinstance(value, int | float) or not 0 < value < 1e9:
        raise ValueError("a number above 0")
    return float(value)


def _one_of(options: Iterable[str]) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        for option in options:
            if option == value:
                return option
        raise ValueError(f"one of {', '.join(map(repr, map(str, options)))}")

    return read


_COLUMN_KEYS: dict[str, Callable[[Any], Any]] = {
    "role": _one_of(Role),
    "kind": _one_of(Kind),
    "label": _text,
    "question": _text,
    "separator": _text,
    "unit": _text,
    "decimal": _one_of((".", ",")),
    "order": _order,
    "weight": _weight,
    "blank": _texts,
    "names": _texts,
    "maker": _text,
    "topic": _text,
    "measure": _one_of(Measure),
    "better": _one_of(("more", "less", "")),
    "limit": _one_of(("min", "max", "")),
    "pair": _text,
    "main": _flag,
    "minor": _flag,
    "synonyms": lambda table: {
        text_of(value): _texts(words) for value, words in _table(table).items()
    },
}
_FILE_KEYS: dict[str, Callable[[Any], Any]] = {
    "noun": _text,
    "encoding": _text,
    "part": _text,
    "credit": _text,
    "timezone": _timezone,
    "columns": lambda table: {
        name: _read_keys(column, _COLUMN_KEYS, f'The schema\'s column "{name}"')
        for name, column in _table(table).items()
    },
}
