"""Reading a move from plain JSON, checked against its field types."""

from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, cast, get_args, get_origin

from advisor.errors import AdvisorError, unknown_name
from advisor.moves.base import MOVE_TYPES, Move, UserMove

Moves = UserMove | Mapping[str, Any] | Iterable[UserMove | Mapping[str, Any]]

_LARGEST_NUMBER = 1e300
# These answer the open proposal, so a caller that repeats its attribute adds nothing.
_IMPLIED = {"accept_relax": "attribute", "reject_relax": "attribute"}


def move_from_dict(plain: Mapping[str, Any]) -> Any:
    """The user or system move that `to_dict` would write so.

    >>> move_from_dict({"act": "provide_constrain", "attribute": "cost", "max": 20}).max
    20
    """
    if not isinstance(plain, Mapping) or not isinstance(act := plain.get("act"), str):
        raise AdvisorError('A move is a dict with an "act", such as {"act": "accept_item"}.')
    if act not in MOVE_TYPES:
        raise unknown_name("There is no act", act, MOVE_TYPES)
    types, required = _fields(act)
    given = {}
    for name, value in plain.items():
        if name in ("act", _IMPLIED.get(act)) or value is None:
            continue
        if name not in types:
            raise unknown_name(f"{act} has no key", name, types)
        try:
            given[name] = _read(value, types[name])
        except ValueError as error:
            raise AdvisorError(f'In {act}, "{name}" must be {error}, not {value!r}.') from None
    if missing := required - given.keys():
        raise AdvisorError(f'{act} needs the key "{min(missing)}".')
    return MOVE_TYPES[act](**given)


def checked_moves(given: object, source: str) -> list[UserMove]:
    """From a caller's move or dict, or a list of them. `source` begins the error's sentence."""
    is_list = type(given) is list or (
        isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    )
    moves: list[Any] = []
    for move in cast("Iterable[object]", given) if is_list else [given]:
        if isinstance(move, Move):
            # A dataclass does not check its fields.
            moves.append(move_from_dict(move.to_dict()))
        elif isinstance(move, Mapping):
            moves.append(move_from_dict(move))
        else:
            raise AdvisorError(
                f'{source} a list of moves or their dicts, such as [{{"act": "accept_item"}}], '
                f"not {move!r:.60}."
            )
    return moves


@cache
def _fields(act: str) -> tuple[dict[str, Any], set[str]]:
    found = fields(MOVE_TYPES[act])
    return {f.name: f.type for f in found}, {f.name for f in found if f.default is MISSING}


@cache
def _shape(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(kind), get_args(kind)


def _read(value: Any, kind: Any) -> Any:
    """The value as its field holds it. A ValueError says what was expected."""
    if type(value) is kind and kind is not float:
        return value
    origin, parts = _shape(kind)
    if origin is tuple:
        if not isinstance(value, list | tuple):
            raise ValueError("a list")
        return tuple(_read(element, parts[0]) for element in value)
    if NoneType in parts:
        return _read(value, parts[0])
    if origin is UnionType and isinstance(value, str | bool):
        return str(value) if isinstance(value, str) else ("no", "yes")[value]
    if origin is UnionType or kind is float:
        if isinstance(value, int | float) and abs(value) < _LARGEST_NUMBER:
            return value
        raise ValueError("a finite number" if kind is float else "a list of texts or numbers")
    if origin is Literal or issubclass(kind, Enum):
        options = parts or list(kind)
        if value not in options:
            raise ValueError(f"one of {', '.join(options)}")
        return options[options.index(value)]
    if issubclass(kind, Move) and isinstance(move := move_from_dict(value), kind):
        return move
    if kind is str and isinstance(value, str):
        return str(value)
    raise ValueError(
        {str: "a text", int: "a whole number", bool: "true or false"}.get(kind, "a move")
    )
