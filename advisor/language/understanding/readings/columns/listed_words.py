"""Proposing cues, and what the word lists say about columns: names, levels and degrees."""

from collections.abc import Iterator

from advisor.catalog import NumberColumn
from advisor.catalog.kinds.number import MOST_BANDS
from advisor.language.understanding.lexicon.cues import QUALIFIERS, Cue
from advisor.language.understanding.lexicon.senses import Degree, Hint, Level, Name, Values
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.ranges import has_few_levels
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.surroundings import (
    column_evidence,
    neighbour_evidence,
    story_evidence,
    with_names,
)
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import is_content, word_class

_ALONE = {Cue.ANOTHER_ALONE, Cue.BYE_ALONE, Cue.UNDO_ALONE, Cue.HELP_ALONE}
_MANY_FEATURES = 4
_SHORT_LINE = 4  # tokens


def propose_cues(utterance: Utterance) -> Iterator[Reading]:
    """A reading with no sense for each span that is a cue."""
    idle = QUALIFIERS | _ALONE if len(utterance) > _SHORT_LINE else QUALIFIERS
    for (start, end), cues in utterance.cues.items():
        if cues - idle and not _is_a_noun(utterance, start, end):
            several = holding({Evidence.SEVERAL_WORDS: end - start > 1})
            yield Reading(start, end, None, (Evidence.CUE, *several))


def _is_a_noun(utterance: Utterance, start: int, end: int) -> bool:
    before = utterance[start - 1]
    is_modified = before.word in ("a", "an", "day") or (
        is_content(before) and before.number is None
    )
    return end - start == 1 and utterance[start].word in word_class("nouns_too") and is_modified


def propose_column_words(utterance: Utterance) -> Iterator[Reading]:
    """A reading for each name, and for each listed wording of a level, a degree or a feature."""
    for start, end, sense in utterance.column_senses:
        several = holding({Evidence.SEVERAL_WORDS: end - start > 1})
        if isinstance(sense, Name):
            yield Reading(start, end, sense, several + _name_evidence(utterance, start, end, sense))
        elif not isinstance(sense, Hint):
            around = (
                *story_evidence(utterance, start),
                *neighbour_evidence(utterance, start, end, sense),
            )
            reading = Reading(start, end, sense, (Evidence.LISTED_WORDING, *several, *around))
            yield from with_names(
                utterance, reading.plus(scale_evidence(utterance, sense)), sense.attribute
            )


def _name_evidence(utterance: Utterance, start: int, end: int, name: Name) -> tuple[Evidence, ...]:
    lexicon, meaning = utterance.lexicon, utterance.lexicon.meaning(name.attribute)
    if name.loose:
        return holding({Evidence.LOOSE_NAME: True, Evidence.MINOR_COLUMN: meaning.minor})
    column = utterance.catalog.columns.get(name.attribute)
    names = (m.name for m in utterance.mentions if (m.start, m.end) == (start, end))
    alike = {other.attribute for other in names if not other.loose} & lexicon.features.keys()
    # "Where is it?" is best answered by an address, and "how much?" by a number.
    is_exact = meaning.topic == "address" or (
        column is not None and column.is_numeric and not has_few_levels(column)
    )
    own = {
        Evidence.INSIDE_A_CUE: Cue.ANYWHERE in utterance.cues_of(start, end)
        and utterance.cue_from(start, Cue.NOT)[0],
        Evidence.FEATURE_NAME: name.attribute in lexicon.features,
        Evidence.END_OF_A_LABEL: name.partial,
        Evidence.OF_MANY_FEATURES: name.attribute in alike and len(alike) >= _MANY_FEATURES,
        Evidence.COLUMN_NAME: name.attribute not in lexicon.features,
        Evidence.FINE_COLUMN: is_exact and Cue.ASKS in utterance.cues_of(start, end),
    }
    told = story_evidence(utterance, start)
    if name.attribute in lexicon.features:  # "my mum uses a wheelchair" is a need all the same
        told = tuple(evidence for evidence in told if evidence is not Evidence.ABOUT_OTHERS)
    return holding(own) + column_evidence(utterance, name.attribute) + told


def _end_for(sense: Level | Degree | Values) -> str:
    """Of a pair of columns, the longest is by the maximum and the shortest by the minimum."""
    return "min" if isinstance(sense, Degree) and sense.direction == "less" else "max"


def scale_evidence(utterance: Utterance, sense: Level | Degree | Values) -> tuple[Evidence, ...]:
    """Of a price band and a cost, "cheap" is about the band, and "the cheapest" about the cost."""
    column = utterance.catalog.columns[sense.attribute]
    meaning, is_extreme = column.attribute.meaning, isinstance(sense, Degree) and sense.extreme
    is_band = meaning.topic == "price" and has_few_levels(column)
    return column_evidence(utterance, sense.attribute) + holding(
        {
            Evidence.MAIN_COLUMN: meaning.limit == _end_for(sense)
            if meaning.pair
            else (meaning.main and not is_band) or "size" in column.attribute.label.split(),
            Evidence.COARSE_COLUMN: is_band and not is_extreme,
            Evidence.FINE_COLUMN: is_extreme
            and isinstance(column, NumberColumn)
            and len(column.distinct) > MOST_BANDS,
        }
    )
