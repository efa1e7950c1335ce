"""Step 7: owning up to the words that were not used."""

from advisor.language.clauses import Clause
from advisor.language.lexicon import Lexicon
from advisor.language.setting import Setting
from advisor.moves import Constraint, Problem, Proceed, RejectConstrain, Unclear, UserMove

_MOST_QUOTED = 4
_LONGEST_VALUE = 3  # words
_SMALL_TALK = ("proceed", "wait", "want", "thanks", "okay", "noun", "unsure")


def leftovers(
    turn: Clause, moves: list[UserMove], lexicon: Lexicon, setting: Setting
) -> list[UserMove]:
    rare = " ".join(
        [term.words for term in turn.terms if term.is_rare and term.is_unknown][:_MOST_QUOTED]
    )
    if moves:
        is_wish = any(isinstance(move, Constraint | RejectConstrain) for move in moves)
        return [Unclear(Problem.NOT_UNDERSTOOD, rare)] if rare and is_wish else []
    unknown = [term.words for term in turn.terms if term.is_unknown]
    if setting.is_question and rare and len(unknown) <= _LONGEST_VALUE and not turn.has("proceed"):
        return [Unclear(Problem.MISSING_VALUE, " ".join(unknown), setting.asked)]
    asks_for_unknown = (
        turn.has("want", "doubt") and unknown and not turn.has("proceed", "noun", "thanks")
    )
    if asks_for_unknown:
        return [Unclear(Problem.NOT_UNDERSTOOD, " ".join(unknown[:_MOST_QUOTED]))]
    if turn.has(*_SMALL_TALK) and not rare and not turn.has("yes"):
        return [Proceed()]
    named = [term.attribute for term in turn.terms if term.attribute in lexicon.catalog.columns]
    if setting.is_question and turn.has("yes"):
        named.append(setting.asked)
    if named:
        return [Unclear(Problem.NEEDS_VALUE, attribute=named[0])]
    return [Unclear(Problem.NOT_UNDERSTOOD, rare)]
