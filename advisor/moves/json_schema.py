"""The JSON schema of a list of moves, made from their classes."""

from collections.abc import Iterable
from dataclasses import MISSING, fields
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from advisor.moves.base import MOVE_TYPES

JsonSchema = dict[str, Any]

_SIMPLE = {str: "string", int: "integer", float: "number", bool: "boolean"}


def moves_schema(acts: Iterable[str], *, without: Iterable[str] = ()) -> JsonSchema:
    """A list of moves of these acts. `without` names keys that a caller is not to give.

    >>> moves_schema(["reject_constrain"])["items"]["anyOf"][0]["required"]
    ['act', 'attribute']
    """
    return {"type": "array", "items": {"anyOf": [_move_schema(act, {*without}) for act in acts]}}


def object_schema(properties: dict[str, JsonSchema], required: Iterable[str]) -> JsonSchema:
    """An object that has no other keys than these."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


def _move_schema(act: str, without: set[str]) -> JsonSchema:
    keys = [key for key in fields(MOVE_TYPES[act]) if key.name not in without]
    properties = {key.name: type_schema(key.type) for key in keys}
    required = [key.name for key in keys if key.default is MISSING]
    return object_schema({"act": type_schema(Literal[act]), **properties}, ["act", *required])


def type_schema(kind: Any) -> JsonSchema:
    """The schema of a field's type. A value that may be None is simply left out."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is tuple:
        return {"type": "array", "items": type_schema(parts[0])}
    if NoneType in parts:
        return type_schema(parts[0])
    if origin is UnionType:
        return {"anyOf": list(map(type_schema, parts))}
    if origin is Literal or issubclass(kind, Enum):
        return {"type": "string", "enum": list(map(str, parts or kind))}
    return {"type": _SIMPLE[kind]}
