import json

from advisor import Catalog
from advisor.catalog.geography.position import POSITION
from advisor.moves import (
    AskCompare,
    AskDetail,
    Clarify,
    Constraint,
    Problem,
    RecommendItem,
    Transcript,
    Turn,
    Unclear,
)
from advisor.moves.item_ids import with_current_ids, with_fingerprints


def catalog(names):
    rows = [{"id": n, "name": name, "size": len(name)} for n, name in enumerate(names, 1)]
    return Catalog.from_records(rows)


def turn_about(one, other):
    near, unsure = (
        Constraint(POSITION, (f"500 m from item {one}",)),
        Unclear(Problem.UNSURE_CHOICE, one),
    )
    moves = (near, AskDetail(None, other, (f"item {one}",)), AskCompare((one, other)), unsure)
    only_like_ids = (Constraint("size", ("1",)), Unclear(Problem.NOT_FOUND, "1"))
    reply = Clarify((unsure,), pending=RecommendItem(other, (one,)))
    return Turn((*moves, *only_like_ids), (near,), reply, 0)


def test_every_id_in_a_stored_turn_is_replaced_and_nothing_else():
    turn = with_fingerprints(turn_about("1", "2"), catalog(["Ash", "Birch", "Cypress"]))
    stored = Transcript("", "", "", "", (Turn.from_dict(json.loads(json.dumps(turn.to_dict()))),))
    current = with_current_ids(stored, catalog(["Birch", "Cypress", "Ash"]))
    assert current.turns == (turn_about("3", "1"),)
