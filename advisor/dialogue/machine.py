"""What may happen: the states of a dialogue, and the moves that are legal in each."""

from dataclasses import dataclass
from functools import cache

from transitions import Machine

# Each of the advisor's moves leads from any open state to the one named here.
LEADS_TO = {
    "attempt_constrain": "asking",
    "suggest_constraints": "suggesting",
    "suggest_relax": "relaxing",
    "recommend_item": "recommending",
    "list_items": "recommending",
    "quit_start_mod": "stuck",
    "close": "closed",
}
OPEN = ["asking", "suggesting", "relaxing", "recommending", "stuck"]
# The user's moves leave the state as it is until the advisor replies.
LEGAL_IN = {
    "accept_suggestion": ["suggesting"],
    "reject_suggestion": ["suggesting"],
    "accept_relax": ["relaxing"],
    "reject_relax": ["relaxing"],
    # Where nothing is on offer, these must name their item.
    "accept_item": OPEN,
    "reject_item": OPEN,
    "critique": OPEN,
    "provide_constrain": OPEN,
    "reject_constrain": OPEN,
    "provide_relax": OPEN,
    "query_values": OPEN,
    "ask_detail": OPEN,
    "ask_why": OPEN,
    "ask_list": OPEN,
    "ask_best": OPEN,
    "ask_help": OPEN,
    "proceed": OPEN,
    "unclear": OPEN,
    "undo": OPEN,
    "start_over": OPEN,
    "quit": OPEN,
}

# One machine serves all conversations: it holds no state of theirs.
MACHINE = Machine(
    model=None,
    states=["opening", *OPEN, "closed"],
    initial="opening",
    auto_transitions=False,
    transitions=[
        *(
            {"trigger": act, "source": ["opening", *OPEN], "dest": to}
            for act, to in LEADS_TO.items()
        ),
        *({"trigger": act, "source": states, "dest": None} for act, states in LEGAL_IN.items()),
    ],
)


@dataclass(slots=True)
class _Model:
    state: str


@cache
def allows(state: str, act: str) -> bool:
    """Whether the user may make this move now."""
    return act in LEGAL_IN and state in MACHINE.events[act].transitions


@cache
def advance(state: str, act: str) -> str:
    """The state after an advisor's move. No transition has an effect, so each is run once."""
    model = _Model(state)
    MACHINE.events[act].trigger(model)
    return model.state


def diagram() -> str:
    """The machine as a Mermaid state diagram."""
    lines = [
        "stateDiagram-v2",
        "    direction LR",
        "    state reply <<choice>>",
        "    [*] --> reply",
    ]
    for state in OPEN:
        own = [act for act in MACHINE.get_triggers(state) if not allows_everywhere(act)]
        lines.append(f"    {state} --> reply: {', '.join([*own, 'any general move'])}")
    for act in LEADS_TO:
        (destination,) = {transition.dest for transition in MACHINE.get_transitions(act)}
        lines.append(f"    reply --> {destination}: {act}")
    return "\n".join([*lines, "    closed --> [*]"])


def allows_everywhere(act: str) -> bool:
    return all(state in MACHINE.events[act].transitions for state in OPEN)
