"""Decide which of an offer's alternatives are still worth naming."""

from collections.abc import Callable
from dataclasses import replace

from advisor.dialogue.state_update import StateUpdate
from advisor.moves import (
    Question,
    RecommendItem,
    RejectConstrain,
    RejectItem,
    SideAnswer,
    SystemMove,
    alternative_item_ids,
)
from advisor.retrieval import Search


def still_matching(move: SystemMove, search: Search) -> SystemMove:
    """Return the move without the alternatives that were ruled out or have left the catalog."""
    return _keeping(move, search.includes)


def without_repeats(move: SystemMove, update: StateUpdate) -> SystemMove:
    """Return the move without alternatives that were named before, unless a wish is new."""
    if not all(isinstance(taken, RejectItem | RejectConstrain) for taken in update.taken):
        return move
    return _keeping(move, lambda item_id: item_id not in update.situation.mentioned)


def only_rejects_alternatives(update: StateUpdate) -> bool:
    """Return whether all that a turn changes is to turn down some of the alternatives."""
    struck = set(map(RejectItem, alternative_item_ids(update.situation.open)))
    return all(move in struck or isinstance(move, Question) for move in update.taken)


def _keeping(move: SystemMove, is_kept: Callable[[str], bool]) -> SystemMove:
    if isinstance(move, SideAnswer) and move.pending:
        return replace(move, pending=_keeping(move.pending, is_kept))
    if isinstance(move, RecommendItem) and not all(map(is_kept, move.alternatives)):
        return replace(move, alternatives=tuple(filter(is_kept, move.alternatives)))
    return move
