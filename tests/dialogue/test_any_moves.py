"""Arbitrary moves never crash a conversation, and never draw an offer that breaks a wish."""

import json
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from advisor import Advisor, move_from_dict
from advisor.dialogue.machine import diagram
from advisor.policies import POLICIES

VALUES = {
    "cuisine": ["Thai", "Greek", "Seafood", "Martian"],
    "city": ["Oakland", "Berkeley", "San Francisco"],
    "price": ["cheap", "moderate", "expensive"],
    "cost": [9, 22, 1000],
    "rating": [3, 4, 5],
    "parking": ["yes", "no"],
    "payment": ["cash", "cards", "mobile"],
    "colour": ["red"],
}
ATTRIBUTES = st.sampled_from(list(VALUES))
ITEM = {"item_id": st.sampled_from(["1", "5", "12", "99"])}


def acts(*names, required=None, **optional):
    return st.fixed_dictionaries(
        {"act": st.sampled_from(names), **(required or {})}, optional=optional
    )


@cache
def constraints(attribute):
    values = st.lists(st.sampled_from(VALUES[attribute]), min_size=1, max_size=2)
    parts = {
        "any_of": values,
        "all_of": values,
        "none_of": values,
        "min": st.integers(0, 30),
        "max": st.integers(0, 60),
    }
    rest = {"also": st.booleans(), "always": st.booleans()}
    return st.one_of(
        acts("provide_constrain", required={"attribute": st.just(attribute), key: part}, **rest)
        for key, part in parts.items()
    )


MOVES = st.sampled_from(
    [
        ATTRIBUTES.flatmap(constraints),
        ATTRIBUTES.flatmap(constraints),
        acts("reject_constrain", "provide_relax", required={"attribute": ATTRIBUTES}),
        acts(
            "accept_relax", "reject_relax", "accept_suggestion", "reject_suggestion", "reject_item"
        ),
        acts("ask_why", "ask_help", "ask_list", "undo", "start_over", "quit", "query_values"),
        acts("accept_item", "reject_item", **ITEM),
        acts("ask_detail", attribute=ATTRIBUTES, **ITEM),
        acts(
            "ask_best",
            required={"attribute": ATTRIBUTES, "direction": st.sampled_from(["more", "less"])},
        ),
        acts(
            "critique",
            required={"direction": st.sampled_from(["more", "less", "other", "similar"])},
            attribute=ATTRIBUTES,
            **ITEM,
        ),
    ]
).flatmap(lambda strategy: strategy)


def meets(cells, wish):
    cell = cells[wish.attribute]
    has = set(cell) if isinstance(cell, list) else {cell} - {None}
    return (
        (not wish.any_of or has & set(wish.any_of))
        and has >= set(wish.all_of)
        and not has & set(wish.none_of)
        and (wish.min is None or (has and min(has) >= wish.min))
        and (wish.max is None or (has and max(has) <= wish.max))
    )


@pytest.mark.parametrize("policy", POLICIES)
def test_arbitrary_moves(village, policy):
    items = {str(n): village.item(str(n)).values for n in range(1, 13)}

    class Dialogue(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.advisor = Advisor(village, policy=policy)
            self.chat = self.advisor.start("ann")

        @rule(moves=st.lists(MOVES, max_size=3))
        def take_a_turn(self, moves):
            reply = self.chat.send(map(move_from_dict, moves))
            assert json.loads(json.dumps(reply.to_dict()))["text"]
            assert move_from_dict(reply.move.to_dict()) == reply.move
            if reply.done:
                self.chat = self.advisor.start("ann")

        @invariant()
        def matches_are_the_items_that_meet_the_wishes_and_were_not_turned_down(self):
            reply = self.chat.reply
            moves = [move for _, turn in self.chat.transcript.steps() for move in turn.moves]
            rejected = {move.item_id for move in moves if move.act in ("reject_item", "critique")}
            right = {
                item_id
                for item_id in items.keys() - rejected
                if all(meets(items[item_id], wish) for wish in reply.constraints)
            }
            assert {item.id for item in self.chat.matches()} == right
            proposal = reply.move.open.to_dict()
            assert {proposal.get("item_id"), *proposal.get("item_ids", [])} - {None} <= right

    run_state_machine_as_test(Dialogue, settings=settings(max_examples=60, stateful_step_count=30))


@pytest.mark.parametrize("policy", POLICIES)
def test_a_user_who_refuses_everything_reaches_a_dead_end_without_a_repeat(village, policy):
    chat, seen = Advisor(village, policy=policy).start("ann"), []
    while chat.reply.act != "quit_start_mod":
        assert chat.reply.move not in seen
        seen.append(chat.reply.move)
        chat.say("no thanks")
    assert chat.reply.match_count == 0


def test_the_documented_diagram_is_the_machines():
    page = Path(__file__).parents[2] / "docs" / "architecture.md"
    assert f"```mermaid\n{diagram()}\n```" in page.read_text(encoding="utf-8")
