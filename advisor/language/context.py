"""What earlier turns add to a line."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from advisor.moves import Constraint, UserMove


class Earlier(NamedTuple):
    passed: tuple[str, ...] = ()  # the ids of the items turned down, in order
    constraints: Mapping[str, Constraint] = MappingProxyType({})


NOTHING_EARLIER = Earlier()


def in_context(moves: list[UserMove], constraints: Mapping[str, Constraint]) -> list[UserMove]:
    """After "not Thai", or after "Thai or Greek", saying "not Greek" adds to the wish."""

    def narrows(move: Constraint) -> bool:
        old = constraints.get(move.attribute)
        if old is None or not move.is_exclusion:
            return False
        return old.is_exclusion or bool(set(old.wanted) & set(move.none_of))

    return [replace(m, also=True) if isinstance(m, Constraint) and narrows(m) else m for m in moves]
