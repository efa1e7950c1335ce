"""Owning up to a line in which nothing could be used."""

from collections.abc import Iterator

from advisor.language.understanding.acts.turn import Turn
from advisor.language.understanding.lexicon.cues import Cue
from advisor.moves import Problem, Proceed, Unclear, UserMove

_MOST_QUOTED = 4
_SMALL_TALK = (Cue.PROCEED, Cue.WAIT, Cue.WANT, Cue.THANKS, Cue.OKAY, Cue.NOUN, Cue.UNSURE)


def nothing_understood(turn: Turn) -> Iterator[UserMove]:
    """Small talk lets the advisor carry on. Anything else is asked about."""
    if turn.moves:
        return
    whole, context = turn.whole, turn.context
    named = [term.attribute for term in whole.terms if term.attribute in turn.catalog.columns]
    if context.is_question and whole.has(Cue.YES):
        named.append(context.asked)
    unknown = [term.words for term in whole.terms if term.is_words]
    if whole.has(Cue.CORRECTION):  # "how about Tuesday"
        unknown = [term.words for term in whole.terms if term.is_unknown]
    if whole.has(*_SMALL_TALK) and not whole.has(Cue.YES) and not (unknown and whole.has(Cue.WANT)):
        yield Proceed()
    elif named:
        yield Unclear(Problem.NEEDS_VALUE, attribute=named[0])
    else:
        yield Unclear(Problem.NOT_UNDERSTOOD, ", ".join(unknown[:_MOST_QUOTED]))
