"""Telling whether a line after the close follows up the choice, or starts another search.

The built-in interpreter decides this, so that a language model is called only for the turn itself.
"""

from advisor.dialogue import Reply
from advisor.language import DefaultInterpreter
from advisor.language.understanding.interpreter import why_unreadable
from advisor.moves import (
    AskBest,
    AskList,
    Clarify,
    Close,
    Constraint,
    ProvideDetail,
    StartOver,
    Undo,
)


def is_follow_up(line: str, reply: Reply) -> bool:
    """Return whether the line, which got this reply, asked a question or took the choice back."""
    return line.rstrip().endswith("?") or isinstance(reply.move, ProvideDetail) or not reply.done


def only_implies_undo(line: str, close: Reply, interpreter: DefaultInterpreter) -> bool:
    """Return whether the line would take the choice back without saying so, as a complaint does."""
    if why_unreadable(line):
        return False
    in_reply, alone = interpreter.understand(line, close.move), interpreter.understand(line, None)
    return Undo() in in_reply and Undo() not in alone


def is_new_search(line: str, reply: Reply, interpreter: DefaultInterpreter) -> bool:
    """Return whether a line after the close, which got this reply, starts another search.

    Only a sure wish does, since the choice can no longer be undone from a new conversation.
    """
    if why_unreadable(line) or is_follow_up(line, reply) or not isinstance(reply.move, Clarify):
        return False
    if reply.move.problems and reply.move.open == Close():  # no choice is there to be left behind
        return True
    openings = Constraint, AskBest, AskList, StartOver
    return any(isinstance(move, openings) for move in interpreter.understand(line, None))
