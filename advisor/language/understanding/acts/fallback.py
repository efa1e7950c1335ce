"""The last rule, for an utterance in which no other found a move."""

from collections.abc import Iterator

from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.moves import Problem, Proceed, Unclear, UserMove

_MOST_QUOTED = 4
_SMALL_TALK = (Cue.PROCEED, Cue.WAIT, Cue.WANT, Cue.THANKS, Cue.OKAY, Cue.NOUN, Cue.UNSURE)


def nothing_understood(parse: Parse) -> Iterator[UserMove]:
    """Let the advisor carry on after small talk, and make it ask about anything else."""
    if parse.moves:
        return
    whole = parse.whole
    unknown = whole.free_text
    if whole.has(Cue.CORRECTION):  # "how about Tuesday"
        unknown = [term for term in whole.terms if term.is_unknown]
    wants_something_unknown = bool(unknown) and whole.has(Cue.WANT)
    if whole.has(*_SMALL_TALK) and not (whole.has(Cue.YES) or wants_something_unknown):
        yield Proceed()
    elif attribute := _attribute_without_a_value(parse):
        yield Unclear(Problem.NEEDS_VALUE, attribute=attribute)
    else:
        yield Unclear(Problem.NOT_UNDERSTOOD, ", ".join(t.text for t in unknown[:_MOST_QUOTED]))


def _attribute_without_a_value(parse: Parse) -> str | None:
    """Return the first attribute that is named, or else the one whose question got a mere yes."""
    for term in parse.whole.terms:
        if term.attribute in parse.catalog.columns:
            return term.attribute
    return parse.context.asked if parse.context.is_question and parse.whole.has(Cue.YES) else None
