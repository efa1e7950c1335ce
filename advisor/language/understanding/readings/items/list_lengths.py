"""Proposes how many items to list: "show me five", "the top 3", "the three cheapest"."""

from collections.abc import Iterator

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Degree
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.numerals import numeral_at
from advisor.moves import AskList

_LIST_LENGTHS = range(2, 100)


def propose_list_lengths(utterance: Utterance) -> Iterator[Reading]:
    """Yield a request for a list, for each number that could be its length."""
    for at in range(len(utterance)):
        numeral = numeral_at(utterance.tokens, at)
        if not numeral or numeral.number not in _LIST_LENGTHS:
            continue
        start = utterance.skip_back(utterance.skip_back(at, "the", "all"), "me", "us")
        is_asked = utterance.follows_cue(start, Cue.SHOW, Cue.LIST, Cue.TELL)
        has_superlative = _starts_superlative(utterance, numeral.end)
        if is_asked or has_superlative or utterance[at - 1].word == "best":
            is_introduced = is_asked or start < at or at == 0
            evidence = {
                Evidence.LIST_LENGTH: True,
                Evidence.OF_THE_EXTREMES: has_superlative and is_introduced,
            }
            yield Reading(at, numeral.end, AskList(int(numeral.number)), evidence_where(evidence))


def _starts_superlative(utterance: Utterance, at: int) -> bool:
    if utterance[at].word in ("best", "most"):
        return True
    return any(isinstance(s, Degree) and s.extreme for s in utterance.column_senses_from(at))
