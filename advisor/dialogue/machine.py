"""The state machine, built from the table of acts. Each move is one of its triggers."""

from collections.abc import Iterable
from functools import partial

from transitions import Machine, MachineError

from advisor.dialogue.acts import ADVISOR_ACTS, OPEN, USER_ACTS, Act
from advisor.dialogue.handlers import pass_over_proposal
from advisor.dialogue.state import DialogueState
from advisor.dialogue.state_update import StateUpdate
from advisor.dialogue.validation import InvalidMoveError
from advisor.moves import Problem, Question, SystemMove, Unclear, Undo, UserMove

_ANY = Act()


def _passes(act: Act, update: StateUpdate, move: UserMove) -> bool:
    try:
        update.checked = act.guard(update, move)
    except InvalidMoveError as invalid:
        update.problems.append(invalid.unclear)
        return False
    return True


def _handle(act: Act, update: StateUpdate, move: UserMove) -> None:
    for checked in update.checked:
        act.handler(update, checked)
    if not isinstance(move, Unclear):
        update.taken += update.checked
    update.changed = update.changed or not isinstance(move, Question | Undo)


# One machine serves all conversations. Each turn's `StateUpdate` is its model for that turn.
MACHINE = Machine(None, ["opening", *OPEN, "closed"], "opening", auto_transitions=False)
for name, act in USER_ACTS.items():
    guard, handler = partial(_passes, act), partial(_handle, act)
    MACHINE.add_transition(name, list(act.states), None, conditions=guard, after=handler)
for name, destination in ADVISOR_ACTS.items():
    MACHINE.add_transition(name, ["opening", *OPEN], destination)


def apply(situation: DialogueState, moves: Iterable[UserMove]) -> StateUpdate:
    """Trigger each of a turn's moves, and return their effect. One that fails becomes a problem."""
    update = StateUpdate(situation, situation.search, situation.state)
    update.is_for_other = situation.is_for_other
    for move in sorted(moves, key=lambda move: USER_ACTS.get(move.act, _ANY).order):
        if move.act not in USER_ACTS:
            update.problems.append(Unclear(Problem.NOT_NOW))
            continue
        try:
            MACHINE.events[move.act].trigger(update, update, move)
        except MachineError:
            is_over = update.state == "closed"
            update.problems.append(Unclear(Problem.CLOSED if is_over else Problem.NOT_NOW))
    if update.changed:
        pass_over_proposal(update)
    return update


def advance(update: StateUpdate, proposal: SystemMove) -> None:
    """Trigger the advisor's move, if it leads to another state."""
    if ADVISOR_ACTS[proposal.act] != update.state:
        MACHINE.events[proposal.act].trigger(update)


def diagram() -> str:
    """Return the state machine as a Mermaid state diagram."""
    lines = ["stateDiagram-v2", "direction LR", "state reply <<choice>>", "[*] --> reply"]
    general = set(USER_ACTS).intersection(*map(MACHINE.get_triggers, OPEN))
    for state in OPEN:
        own = [act for act in USER_ACTS if act in set(MACHINE.get_triggers(state)) - general]
        lines.append(f"{state} --> reply: {', '.join([*own, 'any general move'])}")
    lines += [f"reply --> {state}: {act}" for act, state in ADVISOR_ACTS.items()]
    afterwards = (act for act in MACHINE.get_triggers("closed") if act in USER_ACTS)
    lines += [f"closed --> reply: {', '.join(afterwards)}", "closed --> [*]"]
    return "\n    ".join(lines)
