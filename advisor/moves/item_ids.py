"""Keep the item ids in recorded turns valid when a catalog is renumbered."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal

from advisor.catalog import Catalog
from advisor.catalog.geography.position import POSITION
from advisor.catalog.geography.vicinity import Vicinity
from advisor.moves.base import Move
from advisor.moves.constraint import Constraint
from advisor.moves.transcript import Transcript, Turn
from advisor.moves.user import AskDetail, Problem, Unclear

Rename = Callable[[str], str]
FieldContent = Literal["ids", "landmarks"] | None


def with_fingerprints(turn: Turn, catalog: Catalog) -> Turn:
    """Return the turn with the fingerprint of each item that it names, ready to be stored."""
    taken = ((item_id, catalog.fingerprints.of(item_id)) for item_id in _ids_in(turn))
    known = {item_id: fingerprint for item_id, fingerprint in taken if fingerprint}
    return replace(turn, fingerprints=known) if known else turn


def with_current_ids(transcript: Transcript, catalog: Catalog) -> Transcript:
    """Return the transcript with each item under the id that it has in this catalog now."""
    return replace(transcript, turns=tuple(_renumbered(turn, catalog) for turn in transcript.turns))


def _renumbered(turn: Turn, catalog: Catalog) -> Turn:
    new = {old: catalog.fingerprints.current_id(old, own) for old, own in turn.fingerprints.items()}
    if list(new) == list(new.values()):
        return turn
    moves, constraints, reply = _renamed(_parts(turn), lambda old: new.get(old, old))
    fingerprints = {new[old]: own for old, own in turn.fingerprints.items()}
    return Turn(moves, constraints, reply, turn.time, turn.text, fingerprints)


def _ids_in(turn: Turn) -> Iterable[str]:
    found: dict[str, str] = {}
    _renamed(_parts(turn), lambda item_id: found.setdefault(item_id, item_id))
    return found


def _parts(turn: Turn) -> tuple[Any, ...]:
    return turn.moves, turn.constraints, turn.reply


def _renamed(value: Any, rename: Rename, holds: FieldContent = None) -> Any:
    """Apply `rename` to each id in a move, in a tuple, or in a field's value that `holds` ids."""
    if isinstance(value, tuple):
        return tuple([_renamed(element, rename, holds) for element in value])
    if isinstance(value, Constraint) and value.attribute != POSITION:
        return value
    if isinstance(value, Move):
        old = {name: own for name, own in vars(value).items() if own}
        new = {name: _renamed(own, rename, _content_of(value, name)) for name, own in old.items()}
        return value if new == old else replace(value, **new)
    if holds == "ids":
        return rename(value)
    if holds == "landmarks" and (near := Vicinity.parse(value)) and near.landmark == "item":
        return str(near._replace(key=rename(near.key)))
    return value


def _content_of(move: Move, field: str) -> FieldContent:
    match move, field:
        case _, "item_id" | "item_ids" | "alternatives":
            return "ids"
        case Unclear(Problem.UNSURE_CHOICE), "words":
            return "ids"
        case (AskDetail(), "about") | (Constraint(), "any_of" | "all_of" | "none_of"):
            return "landmarks"
    return None
