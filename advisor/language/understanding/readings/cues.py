"""Proposes cues: the words that steer the conversation, such as "not", "instead" and "bye"."""

from collections.abc import Iterator

from advisor.language.understanding.lexicon.cues import QUALIFIERS, Cue
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import is_content, word_class

_ONLY_IN_SHORT_LINES = {Cue.ANOTHER_ALONE, Cue.BYE_ALONE, Cue.UNDO_ALONE, Cue.HELP_ALONE}
_SHORT_LINE = 4  # tokens


def propose_cues(utterance: Utterance) -> Iterator[Reading]:
    """Yield a reading with no sense for each span that is a cue."""
    ignored = QUALIFIERS | _ONLY_IN_SHORT_LINES if len(utterance) > _SHORT_LINE else QUALIFIERS
    for (start, end), cues in utterance.cues.items():
        if cues - ignored and not _is_used_as_a_noun(utterance, start, end):
            evidence = {Evidence.CUE: True, Evidence.SEVERAL_WORDS: end - start > 1}
            yield Reading(start, end, None, evidence_where(evidence))


def _is_used_as_a_noun(utterance: Utterance, start: int, end: int) -> bool:
    if end - start > 1 or utterance[start].word not in word_class("nouns_too"):
        return False
    before = utterance[start - 1]
    return before.word in ("a", "an", "day") or (is_content(before) and before.number is None)
