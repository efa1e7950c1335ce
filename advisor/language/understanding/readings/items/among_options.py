"""Resolves references among the options, which are an offer and its alternatives."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ItemReference
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import word_class
from advisor.moves import Problem, Unclear

_COMPARING_CUES = (Cue.COMPARE, Cue.THAN, Cue.SIMILAR)


def choose_option_or_earlier(
    utterance: Utterance, option: ItemReference, earlier: ItemReference, index: int
) -> ItemReference:
    """Return the likelier sense of "the first one" or "the last one": an option or an old offer."""
    words = {token.word for token in utterance.tokens}
    says_offered = utterance.has_any_cue(Cue.AS_OFFERED)
    goes_back = says_offered or not words.isdisjoint(word_class("going_back"))
    hints_back = utterance.has_any_cue(*_COMPARING_CUES) or words & word_class("looking_back")
    # Someone who is asking about the alternatives is counting among them.
    is_browsing = utterance.context.focus in utterance.context.options
    if is_browsing or not (goes_back or hints_back):
        return replace(option, is_unsure=True)
    return replace(earlier, is_unsure=not goes_back or (index != 0 and says_offered))


def propose_other_options(utterance: Utterance) -> Iterator[Reading]:
    """Yield readings of "the other one" and "the others": every option but the current one."""
    context = utterance.context
    if not context.alternatives:
        return
    current = context.focus if context.focus in context.options else context.options[0]
    first, *rest = (item for item in context.options if item != current)
    has_earlier = not set(context.offered) <= set(context.options)
    for (start, end), cues in utterance.cues.items():
        if Cue.THE_OTHER in cues:
            sense = (
                Unclear(Problem.WHICH_ITEM) if rest else ItemReference(first, is_unsure=has_earlier)
            )
            yield Reading(start, end, sense, (Evidence.POSITION,))
        elif Cue.THE_OTHERS in cues or (Cue.THE_REST in cues and _is_about_items(utterance, start)):
            yield Reading(start, end, ItemReference(first, tuple(rest)), (Evidence.POSITION,))


def _is_about_items(utterance: Utterance, start: int) -> bool:
    """Match "what about the others?", but not "I'll ask the others"."""
    is_introduced = utterance[start - 1].word in ("about", "do", "are", "not")
    return is_introduced or utterance.has_any_cue(*_COMPARING_CUES)
