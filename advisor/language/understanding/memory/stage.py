"""The rules about memory, in order, and how their moves join those of the rest of the line."""

from advisor.language.understanding.context import Context
from advisor.language.understanding.memory import earlier_choices, standing_rules
from advisor.language.understanding.memory.line import Line
from advisor.language.understanding.trace import Trace
from advisor.moves import AcceptItem, Close, Problem, Proceed, Question, Unclear, Undo, UserMove

Made = dict[UserMove, str]  # each move, with the name of the rule that made it
_IDLE = (Proceed(), Unclear(Problem.NOT_UNDERSTOOD))


def about_memory(line: Line, read: standing_rules.Reader) -> Made:
    """Each rule cuts what it has accounted for."""
    rules = {
        "erasing": standing_rules.erasing(line),
        "memory_question": earlier_choices.questions(line),
        "someone_else": earlier_choices.someone_else(line),
        "forgetting_that": standing_rules.forgetting_that(line),
        "withdrawing": standing_rules.withdrawing(line, read),
        "remembering": standing_rules.remembering(line, read),
        "report": earlier_choices.report(line),
        "recalling": earlier_choices.recalling(line),
    }
    return {move: name for name, moves in rules.items() for move in moves}


def with_the_rest(made: Made, rest: Trace, context: Context) -> Made:
    """To change what is learned from a finished conversation, its choice is made again."""
    made |= {move: rule for move, rule in rest.made.items() if not (made and _is_idle(move))}
    is_a_change = not all(isinstance(move, Question) for move in made) and Undo() not in made
    if isinstance(context.open, Close) and context.on_show and is_a_change:
        again = (Undo(), AcceptItem(*context.on_show))
        return made | dict.fromkeys(again, "after_the_close")
    return made


def _is_idle(move: UserMove) -> bool:
    return move in _IDLE or (isinstance(move, Unclear) and move.problem is Problem.UNSURE_CHOICE)
