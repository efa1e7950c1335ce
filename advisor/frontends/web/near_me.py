"""Whether the visitor has said where they are, and whether their words need that."""

import re
from collections.abc import Iterable

from advisor.catalog.geography.vicinity import Vicinity
from advisor.moves import Constraint, Problem, Unclear, UserMove

# The interpreter measures these from any landmark that is in force, or passes over them.
_OWN_POSITION = re.compile(
    r"\b(?:near|nearest|closest|around|from|(?:near|nearest|close|closer|closest|next) to"
    r"|(?:k?m|miles?|walk|distance) of) (?:me|us|here|where (?:i am|we are))\b"
    r"|\b(?:my|our) (?:current )?(?:location|position|area|neighbou?rhood)\b",
    re.IGNORECASE,
)


def gives_position(moves: Iterable[UserMove]) -> bool:
    """Return whether one of the moves is a wish to be near the visitor's own position."""
    values = (value for move in moves if isinstance(move, Constraint) for value in move.wanted)
    return any(vicinity.is_user for vicinity in filter(None, map(Vicinity.parse, values)))


def needs_position(text: str, moves: Iterable[UserMove]) -> bool:
    """Return whether a line, which was read as these moves, is about the distance from here."""
    problems = (move.problem for move in moves if isinstance(move, Unclear))
    return Problem.NO_LANDMARK in problems or bool(_OWN_POSITION.search(text))
