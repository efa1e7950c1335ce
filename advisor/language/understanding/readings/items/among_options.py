"""What a place means where an offer has alternatives: it may count among them, or earlier ones."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Named
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import word_class
from advisor.moves import Problem, Unclear

_SETS_BESIDE = {Cue.COMPARE, Cue.THAN, Cue.SIMILAR}


def option_or_earlier(utterance: Utterance, option: Named, earlier: Named, place: int) -> Named:
    """Of two items that "the first one" or "the last one" could be, the likelier."""
    words = {token.word for token in utterance.tokens}
    cues = set[Cue]().union(*utterance.cues.values())
    goes_back = Cue.AS_OFFERED in cues or not words.isdisjoint(word_class("going_back"))
    hints_back = cues & _SETS_BESIDE or words & word_class("looking_back")
    # Someone who is asking about the alternatives is counting among them.
    is_browsing = utterance.context.focus in utterance.context.options
    if is_browsing or not (goes_back or hints_back):
        return replace(option, is_unsure=True)
    return replace(earlier, is_unsure=not goes_back or (place != 0 and Cue.AS_OFFERED in cues))


def propose_other_options(utterance: Utterance) -> Iterator[Reading]:
    """Such as "the other one" and "the others": the options but the one at hand."""
    context = utterance.context
    if not context.alternatives:
        return
    at_hand = context.focus if context.focus in context.options else context.options[0]
    first, *rest = (item for item in context.options if item != at_hand)
    has_earlier = not set(context.offered) <= set(context.options)
    for (start, end), cues in utterance.cues.items():
        if Cue.THE_OTHER in cues:
            named = Named(first, is_unsure=has_earlier)
            sense = Unclear(Problem.WHICH_ITEM) if rest else named
            yield Reading(start, end, sense, (Evidence.POSITION,))
        elif Cue.THE_OTHERS in cues or (Cue.THE_REST in cues and _is_discussed(utterance, start)):
            yield Reading(start, end, Named(first, tuple(rest)), (Evidence.POSITION,))


def _is_discussed(utterance: Utterance, start: int) -> bool:
    """True of "what about the others?", and not of "I'll ask the others"."""
    is_compared = any(cues & _SETS_BESIDE for cues in utterance.cues.values())
    return is_compared or utterance[start - 1].word in ("about", "do", "are", "not")
