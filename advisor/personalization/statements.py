"""What a user has asked to have remembered: rules, their withdrawal, and how choices turned out.

A statement holds from the moment that it is made, even if its conversation is never finished.
"""

from collections.abc import Iterable
from typing import NamedTuple

from advisor.moves import RateChoice, Transcript, UserMove, move_from_dict
from advisor.personalization.model import Memory


class Statement(NamedTuple):
    """A move that outlasts its conversation. `time` is in seconds since 1970."""

    time: float
    move: UserMove


def is_statement(move: UserMove) -> bool:
    """Whether a move outlasts its conversation."""
    return isinstance(move, RateChoice) or getattr(move, "always", False)


def statements_in(transcript: Transcript) -> list[Statement]:
    """Those that were not undone, in order."""
    turns = (turn for _, turn in transcript.steps())
    return [Statement(turn.time, m) for turn in turns for m in turn.moves if is_statement(m)]


def statements_of(memory: Memory) -> list[Statement]:
    """Those that a memory holds, in order."""
    return [Statement(time, move_from_dict(move)) for time, move in memory.get("statements", ())]


def with_statements(memory: Memory, new: Iterable[Statement]) -> Memory:
    """A memory that holds these too. Of a repeated statement only the latest is kept."""
    if not (added := list(new)):
        return memory
    in_order = sorted([*statements_of(memory), *added], key=lambda statement: statement.time)
    places = {statement.move: place for place, statement in enumerate(in_order)}
    kept = (in_order[place] for place in sorted(places.values()))
    return {**memory, "statements": [[time, move.to_dict()] for time, move in kept]}
