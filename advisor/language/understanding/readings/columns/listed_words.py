"""Proposes what the word lists say about columns: their names, levels, degrees and features."""

from collections.abc import Iterator

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import ColumnName, Hint
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.numbers.ranges import has_few_levels
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.shared_evidence import (
    column_evidence,
    extend_over_mentions,
    neighbour_evidence,
    scale_evidence,
    story_evidence,
)
from advisor.language.understanding.readings.utterance import Utterance

_MANY_FEATURES = 4


def propose_column_words(utterance: Utterance) -> Iterator[Reading]:
    """Yield a reading for each column's name, and each listed wording of a wish about a column."""
    for start, end, sense in utterance.column_senses:
        several = evidence_where({Evidence.SEVERAL_WORDS: end - start > 1})
        if isinstance(sense, ColumnName):
            yield Reading(start, end, sense, several + _name_evidence(utterance, start, end, sense))
        elif not isinstance(sense, Hint):
            evidence = (
                Evidence.LISTED_WORDING,
                *several,
                *story_evidence(utterance, start),
                *neighbour_evidence(utterance, start, end, sense),
                *scale_evidence(utterance, sense),
            )
            reading = Reading(start, end, sense, evidence)
            yield from extend_over_mentions(utterance, reading, sense.attribute)


def _name_evidence(
    utterance: Utterance, start: int, end: int, name: ColumnName
) -> tuple[Evidence, ...]:
    lexicon, cues = utterance.lexicon, utterance.cues_of(start, end)
    if name.loose:
        is_minor = lexicon.meaning(name.attribute).minor
        return evidence_where({Evidence.LOOSE_NAME: True, Evidence.MINOR_COLUMN: is_minor})
    is_feature = name.attribute in lexicon.features
    features_named = utterance.columns_named_by(start, end) & lexicon.features.keys()
    own = {
        Evidence.INSIDE_A_CUE: Cue.ANYWHERE in cues and utterance.starts_cue(start, Cue.NOT),
        Evidence.FEATURE_NAME: is_feature,
        Evidence.END_OF_A_LABEL: name.partial,
        Evidence.OF_MANY_FEATURES: is_feature and len(features_named) >= _MANY_FEATURES,
        Evidence.COLUMN_NAME: not is_feature,
        Evidence.FINE_COLUMN: Cue.ASKS in cues and _gives_exact_answer(utterance, name.attribute),
    }
    story = story_evidence(utterance, start)
    if is_feature:  # "my mum uses a wheelchair" is a need all the same
        story = tuple(evidence for evidence in story if evidence is not Evidence.ABOUT_OTHERS)
    return evidence_where(own) + column_evidence(utterance, name.attribute) + story


def _gives_exact_answer(utterance: Utterance, attribute: str) -> bool:
    """Return whether a column holds addresses or amounts, the best answers to a question."""
    if utterance.lexicon.meaning(attribute).topic == "address":
        return True
    column = utterance.catalog.columns.get(attribute)
    return column is not None and column.is_numeric and not has_few_levels(column)
