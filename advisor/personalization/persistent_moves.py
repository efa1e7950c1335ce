"""Persistent moves: standing rules, their withdrawal, and ratings of earlier choices.

Such a move holds from the moment that it is made, even if its conversation is never finished.
A memory keeps them under "statements".
"""

from collections.abc import Iterable
from typing import NamedTuple

from advisor.moves import RateChoice, Transcript, UserMove, move_from_dict
from advisor.personalization.model import Memory


class PersistentMove(NamedTuple):
    """A move that outlasts its conversation. `time` is in seconds since 1970."""

    time: float
    move: UserMove


def is_persistent(move: UserMove) -> bool:
    """Return whether a move outlasts its conversation."""
    return isinstance(move, RateChoice) or getattr(move, "always", False)


def persistent_moves_in(transcript: Transcript) -> list[PersistentMove]:
    """Return a conversation's persistent moves that were not undone, oldest first."""
    turns = (turn for _, turn in transcript.steps())
    return [PersistentMove(turn.time, m) for turn in turns for m in turn.moves if is_persistent(m)]


def stored_persistent_moves(memory: Memory) -> list[PersistentMove]:
    """Return the persistent moves that a memory holds, oldest first."""
    stored = memory.get("statements", ())
    return [PersistentMove(time, move_from_dict(move)) for time, move in stored]


def with_persistent_moves(memory: Memory, new: Iterable[PersistentMove]) -> Memory:
    """Return a memory with more persistent moves. Of a repeated move, only the latest is kept."""
    if not (added := list(new)):
        return memory
    in_order = sorted([*stored_persistent_moves(memory), *added], key=lambda each: each.time)
    places = {move: place for place, (_, move) in enumerate(in_order)}
    kept = (in_order[place] for place in sorted(places.values()))
    return {**memory, "statements": [[time, move.to_dict()] for time, move in kept]}
