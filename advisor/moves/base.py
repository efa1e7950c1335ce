"""The base classes of moves. Every move has the name of its act, and a plain JSON form."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar

MOVE_TYPES: dict[str, type["Move"]] = {}


@dataclass(frozen=True)
class Move:
    """One thing that the user or the advisor does in a turn.

    A subclass names its act, as in `class Quit(UserMove, act="quit")`. It needs `@dataclass` only
    if it adds fields.
    """

    act: ClassVar[str]

    def __init_subclass__(cls, act: str = "") -> None:
        if act:
            cls.act = act
            MOVE_TYPES[act] = cls

    def to_dict(self) -> dict[str, Any]:
        """Return the move as plain JSON: its act, and the fields that are not at their defaults."""
        plain: dict[str, Any] = {"act": self.act}
        for name, default in _defaults(self.act):
            if (value := getattr(self, name)) != default:
                plain[name] = _plain(value)
        return plain


class UserMove(Move):
    """Something that the user does in a turn."""


class SystemMove(Move):
    """What the advisor does in reply."""

    @property
    def open(self) -> "SystemMove | None":
        """The question or offer that awaits an answer after this move."""
        return self


@cache
def _defaults(act: str) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in fields(MOVE_TYPES[act])]


def _plain(value: object) -> object:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple | list):
        return [_plain(element) for element in value]
    if isinstance(value, Move):
        return value.to_dict()
    return value
