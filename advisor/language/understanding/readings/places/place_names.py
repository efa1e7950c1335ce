"""Proposing places that are inside a text column, such as the town in an address."""

from collections.abc import Iterator

from advisor.language.understanding.lexicon.senses import Words
from advisor.language.understanding.lexicon.vocabulary import place_names
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.surroundings import story_evidence
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import RARE_BELOW, frequency, is_content

_LONGEST_PLACE = 4  # tokens
_PREPOSITIONS = ("in", "near", "around", "on", "outside")


def propose_places(utterance: Utterance) -> Iterator[Reading]:
    """A reading for each span that looks like a place, in the column where most items have it."""
    catalog, lexicon = utterance.catalog, utterance.lexicon
    columns = [
        name
        for name in catalog.words.usual
        if name
        and name not in catalog.columns
        and lexicon.meaning(name).topic in ("place", "address")
    ]
    for start, end in utterance.spans(_LONGEST_PLACE) if columns else ():
        first, last, text = utterance[start], utterance[end - 1], utterance.text(start, end)
        is_introduced = utterance[start - 1].word in _PREPOSITIONS
        is_capitalised = first.is_capitalised and last.is_capitalised
        is_rare = frequency(first.word) < RARE_BELOW
        is_likely = len(place_names(text)) > 1 or is_capitalised or (is_introduced and is_rare)
        is_cut = any(utterance[at].is_capitalised for at in (start - 1, end))  # "New Year"
        if (is_cut and not is_introduced) or not (
            is_likely and is_content(first) and is_content(last)
        ):
            continue
        counts = {
            name: sum(len(catalog.words.hits(one, name).rows) for one in place_names(text))
            for name in columns
        }
        column = max(counts, key=counts.__getitem__)
        if counts[column] and (is_introduced or lexicon.meaning(column).topic == "place"):
            evidence = {
                Evidence.PLACE_IN_TEXT: True,
                Evidence.PREPOSITION: is_introduced,
                Evidence.SEVERAL_WORDS: end - start > 1,
            }
            found = holding(evidence) + story_evidence(utterance, start)
            yield Reading(start, end, Words(text, column), found)
