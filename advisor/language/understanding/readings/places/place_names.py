"""Proposes places that are inside a text column, such as the town in an address."""

from collections.abc import Iterator

from advisor.catalog.search import NAMES
from advisor.language.understanding.lexicon.senses import FreeText
from advisor.language.understanding.lexicon.thesaurus import place_names
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.shared_evidence import story_evidence
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import RARE_BELOW, frequency, is_content

_LONGEST_PLACE = 4  # tokens
_PREPOSITIONS = ("in", "near", "around", "on", "outside")


def propose_places(utterance: Utterance) -> Iterator[Reading]:
    """Yield a reading for each span that looks like a place, in the column that has it most."""
    catalog, lexicon = utterance.catalog, utterance.lexicon
    texts = (name for name in catalog.words.usual if name != NAMES and name not in catalog.columns)
    columns = [name for name in texts if lexicon.meaning(name).topic in ("place", "address")]
    if not columns:
        return
    for start, end in utterance.spans(_LONGEST_PLACE):
        is_introduced = utterance[start - 1].word in _PREPOSITIONS
        if not _looks_like_a_place(utterance, start, end, is_introduced=is_introduced):
            continue
        text = utterance.text(start, end)
        counts = {
            name: sum(len(catalog.words.hits(one, name).rows) for one in place_names(text))
            for name in columns
        }
        column = max(counts, key=counts.__getitem__)
        if counts[column] and (is_introduced or lexicon.meaning(column).topic == "place"):
            tests = {
                Evidence.PLACE_IN_TEXT: True,
                Evidence.PREPOSITION: is_introduced,
                Evidence.SEVERAL_WORDS: end - start > 1,
            }
            evidence = evidence_where(tests) + story_evidence(utterance, start)
            yield Reading(start, end, FreeText(text, column), evidence)


def _looks_like_a_place(utterance: Utterance, start: int, end: int, *, is_introduced: bool) -> bool:
    first, last = utterance[start], utterance[end - 1]
    if not (is_content(first) and is_content(last)):
        return False
    is_in_a_longer_name = any(utterance[at].is_capitalised for at in (start - 1, end))  # "New Year"
    if is_in_a_longer_name and not is_introduced:
        return False
    is_known = len(place_names(utterance.text(start, end))) > 1
    is_capitalised = first.is_capitalised and last.is_capitalised
    return is_known or is_capitalised or (is_introduced and frequency(first.word) < RARE_BELOW)
