"""The effect of one turn on a conversation."""

from dataclasses import dataclass, field

from advisor.dialogue.state import DialogueState
from advisor.moves import Unclear, UserMove
from advisor.retrieval import Search


@dataclass(slots=True)
class StateUpdate:
    """The state machine's model for one turn. Guards read it, and handlers change it.

    The moves in `taken` have their defaults filled in, so that the transcript stands on its own.
    """

    situation: DialogueState  # the one that the moves answer, after any undo
    search: Search
    state: str
    checked: list[UserMove] = field(default_factory=list)  # by the guard, for the handler
    taken: list[UserMove] = field(default_factory=list)
    problems: list[Unclear] = field(default_factory=list)
    unclear: list[Unclear] = field(default_factory=list)  # the problems that came as moves
    changed: bool = False  # by a move that undo can take back
    is_for_other: bool = False  # so that the user's own rules and tastes do not apply
