"""Build moves from plain dicts, checking each key against the move's field types.

A general converter will not do: it would drop a misspelled key, and lose a nested move's act.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, fields
from enum import Enum
from functools import cache, partial
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from advisor.catalog import Value
from advisor.errors import AdvisorError, unknown_name
from advisor.moves.base import MOVE_TYPES, Move, UserMove

Moves = UserMove | Mapping[str, Any] | Iterable[UserMove | Mapping[str, Any]]
# Converts a field's value, or raises a ValueError that says what was expected.
_Converter = Callable[[Any], Any]

_LARGEST_NUMBER = 1e300
# These answer the open proposal, so a caller that repeats its attribute adds nothing.
_IGNORED_KEYS = {"accept_relax": "attribute", "reject_relax": "attribute"}


def move_from_dict(plain: Mapping[str, Any]) -> Any:
    """Build a user or system move from its dict. This is the inverse of `Move.to_dict`.

    Args:
        plain: The move's "act", and its fields. A field that is None takes its default.

    Raises:
        AdvisorError: If the act or a key is unknown, a key is missing, or a value is malformed.

    >>> move_from_dict({"act": "provide_constrain", "attribute": "cost", "max": 20}).max
    20
    """
    if not isinstance(plain, Mapping) or not isinstance(act := plain.get("act"), str):
        raise AdvisorError('A move is a dict with an "act", such as {"act": "accept_item"}.')
    if act not in MOVE_TYPES:
        raise unknown_name("There is no act", act, MOVE_TYPES)
    ignored = ("act", _IGNORED_KEYS.get(act))
    given = {
        key: _convert_field(act, key, value)
        for key, value in plain.items()
        if key not in ignored and value is not None
    }
    if missing := _required_keys(act) - given.keys():
        raise AdvisorError(f'{act} needs the key "{min(missing)}".')
    return MOVE_TYPES[act](**given)


def to_user_moves(given: object, source: str) -> list[UserMove]:
    """Return a caller's input as a list of well-formed user moves.

    Args:
        given: A move or its dict, or an iterable of them.
        source: The start of an error's sentence, such as "The method send takes".
    """
    if isinstance(given, Iterable) and not isinstance(given, str | Mapping):
        return [_user_move(move, source) for move in given]
    return [_user_move(given, source)]


def _user_move(given: object, source: str) -> UserMove:
    # A dataclass does not check its own fields, so a move object is rebuilt from its dict.
    plain = given.to_dict() if isinstance(given, Move) else given
    if not isinstance(plain, Mapping):
        raise AdvisorError(
            f'{source} a list of moves or their dicts, such as [{{"act": "accept_item"}}], '
            f"not {given!r:.60}."
        )
    if not isinstance(move := move_from_dict(plain), UserMove):
        raise AdvisorError(
            f"{move.act} is one of the advisor's moves. Give one of the user's, such as "
            '{"act": "accept_item"}.'
        )
    return move


def _convert_field(act: str, key: str, value: object) -> Any:
    converters = _converters(act)
    if key not in converters:
        raise unknown_name(f"{act} has no key", key, converters)
    try:
        return converters[key](value)
    except ValueError as expected:
        raise AdvisorError(f'In {act}, "{key}" must be {expected}, not {value!r}.') from None


@cache
def _required_keys(act: str) -> set[str]:
    return {field.name for field in fields(MOVE_TYPES[act]) if field.default is MISSING}


@cache
def _converters(act: str) -> dict[str, _Converter]:
    return {field.name: _converter_for(field.type) for field in fields(MOVE_TYPES[act])}


def _converter_for(field_type: Any) -> _Converter:
    if field_type in _SIMPLE_CONVERTERS:
        return _SIMPLE_CONVERTERS[field_type]
    origin, arguments = get_origin(field_type), get_args(field_type)
    if origin is tuple:
        return partial(_to_tuple, _converter_for(arguments[0]))
    if NoneType in arguments:
        return _converter_for(arguments[0])
    if origin is Literal or issubclass(field_type, Enum):
        return partial(_to_option, arguments or list(field_type))
    return partial(_to_move, field_type)


def _to_tuple(convert: _Converter, value: object) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple):
        raise ValueError("a list")
    return tuple(map(convert, value))


def _to_option(options: Sequence[str], value: object) -> str:
    if value not in options:
        raise ValueError(f"one of {', '.join(options)}")
    return options[options.index(value)]


def _to_move(move_type: type[Move], value: Any) -> Move:
    move = value if isinstance(value, Move) else move_from_dict(value)
    if not isinstance(move, move_type):
        raise ValueError("a move")
    return move


def _to_text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("a text")
    return str(value)


def _to_number(value: object, expected: str = "a finite number") -> float:
    if isinstance(value, int | float) and abs(value) < _LARGEST_NUMBER:
        return value
    raise ValueError(expected)


def _to_value(value: object) -> Value:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return str(value)
    return _to_number(value, "a list of texts or numbers")


def _to_exact_type(exact_type: type, expected: str, value: object) -> object:
    if type(value) is not exact_type:
        raise ValueError(expected)
    return value


_SIMPLE_CONVERTERS: dict[object, _Converter] = {
    str: _to_text,
    float: _to_number,
    Value: _to_value,
    int: partial(_to_exact_type, int, "a whole number"),
    bool: partial(_to_exact_type, bool, "true or false"),
}
