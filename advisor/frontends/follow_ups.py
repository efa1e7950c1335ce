"""What a line after the close is: a follow-up to the choice, or the start of another search."""

from advisor.dialogue import Reply
from advisor.frontends.host import Host
from advisor.moves import AskBest, AskList, Clarify, Constraint, ProvideDetail, StartOver, Undo


def is_follow_up(line: str, reply: Reply) -> bool:
    """Whether the line, which got this reply, asked a question or took the choice back."""
    return line.rstrip().endswith("?") or isinstance(reply.move, ProvideDetail) or not reply.done


def only_implies_undo(line: str, close: Reply, host: Host) -> bool:
    """Whether the line would take the choice back without saying so, as a complaint does."""
    return Undo() in host.understand(line, after=close.move) and Undo() not in host.understand(line)


def is_new_search(line: str, reply: Reply, host: Host) -> bool:
    """Only a sure wish is one, since going on to another search leaves the undo behind."""
    if is_follow_up(line, reply) or not isinstance(reply.move, Clarify):
        return False
    openings = Constraint, AskBest, AskList, StartOver
    return any(isinstance(move, openings) for move in host.understand(line))
