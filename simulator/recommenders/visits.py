"""Conversion of logged actions to the advisor's moves, and of a visit to a transcript."""

from collections.abc import Sequence
from typing import NamedTuple

from advisor.catalog import Catalog
from advisor.dialogue import machine
from advisor.dialogue.state import DialogueState
from advisor.dialogue.state_update import StateUpdate
from advisor.language import DefaultInterpreter, interpret
from advisor.moves import (
    AcceptItem,
    Close,
    Constraint,
    Critique,
    RecommendItem,
    RejectItem,
    Transcript,
    Turn,
    UserMove,
)
from advisor.retrieval import Search


class Reaction(NamedTuple):
    """An item that a user saw, and the moves, if any, with which they objected to it."""

    item_id: str
    objections: tuple[UserMove, ...]


class ActionReader:
    """A reader of logged actions, such as "cheaper", as if they were replies to an offer."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._interpreter = DefaultInterpreter(catalog)
        self._read: dict[str, tuple[UserMove, ...]] = {}

    def objections(self, action: str | None) -> tuple[UserMove, ...]:
        """Return the rejections, critiques and constraints in an action. Each is read once."""
        if not action:
            return ()
        if action not in self._read:
            offer = RecommendItem(self._catalog.id_at(0))
            moves = interpret(self._interpreter, action.replace("_", " "), offer)
            self._read[action] = tuple(filter(_is_objection, moves))
        return self._read[action]


def _is_objection(move: UserMove) -> bool:
    if isinstance(move, Critique):
        return move.direction != "similar"
    return isinstance(move, Constraint | RejectItem)


def apply_objections(search: Search, reaction: Reaction) -> StateUpdate:
    """Update the search as if the item had been offered and the objections made.

    The item is rejected even if they cannot be met, as "cheaper" than the cheapest cannot.
    """
    offered = DialogueState(search, "recommending", RecommendItem(reaction.item_id))
    update = machine.apply(offered, reaction.objections)
    if reaction.item_id in update.search.rejected:
        return update
    return machine.apply(offered, (*reaction.objections, RejectItem()))


def transcript_of(search: Search, visit: Sequence[Reaction]) -> Transcript:
    """Return a visit as the conversation that it might have been.

    Each item that met an objection is turned down. The last is accepted, if it met none.
    """
    offers = [*(reaction for reaction in visit[:-1] if reaction.objections), visit[-1]]
    accepted = None if visit[-1].objections else visit[-1].item_id
    opening, *replies = [*(RecommendItem(offer.item_id) for offer in offers), Close(accepted)]
    turns = [Turn((), (), opening, 0)]
    for offer, reply in zip(offers, replies, strict=True):
        moves: Sequence[UserMove] = [AcceptItem(accepted)]
        if offer.objections:
            update = apply_objections(search, offer)
            search, moves = update.search, update.taken
        turns.append(Turn(tuple(moves), search.wishes, reply, 0))
    return Transcript("", search.catalog.name, "", "", tuple(turns))
