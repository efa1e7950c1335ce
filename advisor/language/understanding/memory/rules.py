"""The rules about memory, in order, and how their moves join those of the rest of the text."""

from advisor.language.understanding.acts.acceptance import is_unsure_choice
from advisor.language.understanding.context import Context
from advisor.language.understanding.memory import earlier_choices, erasure, standing_rules
from advisor.language.understanding.memory.scanner import Scanner
from advisor.language.understanding.trace import RuleByMove
from advisor.moves import AcceptItem, Close, Problem, Proceed, Question, Unclear, Undo, UserMove

_EMPTY_MOVES = (Proceed(), Unclear(Problem.NOT_UNDERSTOOD))


def memory_moves(scanner: Scanner, read: standing_rules.Reader) -> RuleByMove:
    """Return the moves about memory. Each rule consumes the tokens that it accounts for."""
    # These are generators, so each runs only when those before it have consumed their tokens.
    rules = {
        "forget_user": erasure.forget_user(scanner),
        "ask_memory": earlier_choices.ask_memory(scanner),
        "skip_learning": earlier_choices.skip_learning(scanner),
        "forget_that": erasure.forget_that(scanner),
        "withdraw_rules": standing_rules.withdraw_rules(scanner, read),
        "make_rules": standing_rules.make_rules(scanner, read),
        "rate_choice": earlier_choices.rate_choice(scanner),
        "recall_choice": earlier_choices.recall_choice(scanner),
    }
    return {move: name for name, moves in rules.items() for move in moves}


def merge_moves(about_memory: RuleByMove, rest: RuleByMove, context: Context) -> RuleByMove:
    """Join the moves about memory with those of the rest of the text.

    To change what is learned from a finished conversation, its choice is undone and made again.
    """
    if about_memory:
        rest = {move: rule for move, rule in rest.items() if not _is_empty(move)}
    moves = about_memory | rest
    is_a_change = not all(isinstance(move, Question) for move in moves) and Undo() not in moves
    if isinstance(context.open, Close) and context.on_show and is_a_change:
        return moves | dict.fromkeys([Undo(), AcceptItem(*context.on_show)], "after_the_close")
    return moves


def _is_empty(move: UserMove) -> bool:
    return move in _EMPTY_MOVES or is_unsure_choice(move)
