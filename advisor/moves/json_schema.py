"""JSON schemas of moves, generated from their classes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import MISSING, fields
from enum import Enum
from inspect import getdoc
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

from advisor.moves.base import MOVE_TYPES, Move

JsonSchema = dict[str, Any]

_SIMPLE = {str: "string", int: "integer", float: "number", bool: "boolean"}


def moves_schema(acts: Iterable[str]) -> JsonSchema:
    """Return the schema of a list of moves of these acts, each with its own keys.

    >>> moves_schema(["reject_constrain"])["items"]["anyOf"][0]["required"]
    ['act', 'attribute']
    """
    return {"type": "array", "items": {"anyOf": list(map(_move_schema, acts))}}


def merged_moves_schema(acts: Sequence[str], *, without: Collection[str]) -> JsonSchema:
    """Return the schema of a list of moves, in which one object type serves all the acts.

    It is looser than `moves_schema`, and far smaller. The keys in `without` are left out.
    """
    schemas = defaultdict[str, list[JsonSchema]](list)
    for key in (key for act in acts for key in fields(MOVE_TYPES[act]) if key.name not in without):
        if (schema := type_schema(key.type)) not in schemas[key.name]:
            schemas[key.name].append(schema)
    properties = {name: s[0] if len(s) == 1 else {"anyOf": s} for name, s in schemas.items()}
    act = {"type": "string", "enum": list(acts)}
    return {"type": "array", "items": object_schema({"act": act, **properties}, ["act"])}


def move_components(family: type[Move]) -> dict[str, JsonSchema]:
    """Return OpenAPI components for a base class of moves, and for each of its acts."""
    kinds = {act: kind for act, kind in MOVE_TYPES.items() if issubclass(kind, family)}
    members = {act: {"description": getdoc(k), **_move_schema(act)} for act, k in kinds.items()}
    whole = {"description": getdoc(family), "oneOf": list(map(type_schema, kinds.values()))}
    return {family.__name__: whole, **members}


def object_schema(properties: dict[str, JsonSchema], required: Iterable[str]) -> JsonSchema:
    """Return the schema of an object that has no keys but these."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(required),
        "additionalProperties": False,
    }


def _move_schema(act: str) -> JsonSchema:
    keys = fields(MOVE_TYPES[act])
    properties = {key.name: type_schema(key.type) for key in keys}
    required = [key.name for key in keys if key.default is MISSING]
    return object_schema({"act": type_schema(Literal[act]), **properties}, ["act", *required])


def type_schema(kind: Any) -> JsonSchema:
    """Return the schema of a field's type. An optional field is left out, and never null."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is tuple:
        return {"type": "array", "items": type_schema(parts[0])}
    if NoneType in parts:
        return type_schema(parts[0])
    if origin is UnionType:
        return {"anyOf": list(map(type_schema, parts))}
    if origin is Literal or issubclass(kind, Enum):
        return {"type": "string", "enum": list(map(str, parts or kind))}
    if issubclass(kind, Move):
        return {"$ref": f"#/components/schemas/{getattr(kind, 'act', kind.__name__)}"}
    return {"type": _SIMPLE[kind]}
