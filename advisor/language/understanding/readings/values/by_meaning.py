"""Links words that nothing else explains to a value or a scale, with the embedding model."""

from collections.abc import Iterator

from advisor.catalog.search import VectorSearch
from advisor.language.understanding.lexicon.column_words import extreme_phrases
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.lexicon.senses import Degree, Direction, ValueSet
from advisor.language.understanding.lexicon.thesaurus import concept_phrases
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import frequency, is_content

# Cosines. Below these, the nearest value or label is as often wrong as right.
_VALUE_FROM, _SCALE_FROM = 0.59, 0.48
_CLEAR_LEAD = 0.06  # over the second nearest scale
_A_WORD_FROM = 2.0  # on the Zipf scale
_LONGEST_SPAN = 2  # words
_MOST_SPANS = 12  # of an utterance


def propose_by_meaning(utterance: Utterance, explained: set[int]) -> Iterator[Reading]:
    """Yield readings that only rank: "seaside" as Beach, "the most undergraduates" by Enrollment.

    `explained` has the positions of the tokens that already have a likely reading.
    """
    unexplained = {
        at
        for at, token in enumerate(utterance.tokens)
        if at not in explained and is_content(token) and frequency(token.word) >= _A_WORD_FROM
        # The model is blind to "not", and a guess must not rule items out.
        if utterance.is_request(at) and not utterance.follows_a_negation(at)
    }
    if unexplained and (vectors := utterance.catalog.vectors):
        yield from _nearest_scales(utterance, unexplained, vectors)
        yield from _nearest_values(utterance, unexplained, vectors)


def _nearest_values(
    utterance: Utterance, unexplained: set[int], vectors: VectorSearch
) -> Iterator[Reading]:
    catalog, lexicon = utterance.catalog, utterance.lexicon
    spans = [span for span in utterance.spans(_LONGEST_SPAN) if unexplained >= set(range(*span))]
    for start, end in spans[:_MOST_SPANS]:
        stems = (tuple(utterance.stems[start:last]) for last in (start + 1, end))
        topics = {concept.topic for phrase in stems for concept in concept_phrases()[phrase]} - {""}
        if "colour" in topics or utterance.is_verb(start):
            continue
        if any(catalog.words.hits_by_column(token.text) for token in utterance.tokens[start:end]):
            continue
        nearest = [
            (cosines.max(), name, int(cosines.argmax()))
            for name, cosines in vectors.value_closeness(utterance.text(start, end)).items()
            if _can_be_guessed(name, lexicon)
        ]
        cosine, name, code = max(nearest, default=(0, "", 0))
        # Near a known cuisine that the catalog lacks lies another cuisine, and not a synonym.
        if cosine >= _VALUE_FROM and lexicon.meaning(name).topic not in topics:
            column = catalog.columns[name]
            value = column.attribute.values[code if column.has_words else -1]
            yield Reading(start, end, ValueSet(name, (value,)), (Evidence.CLOSE_IN_MEANING,))


def _can_be_guessed(attribute: str, lexicon: Lexicon) -> bool:
    """Rule out scales, sizes and colours, whose opposite values lie close together."""
    return not (lexicon.scale(attribute) or lexicon.meaning(attribute).topic in ("size", "colour"))


def _nearest_scales(
    utterance: Utterance, unexplained: set[int], vectors: VectorSearch
) -> Iterator[Reading]:
    lexicon, columns = utterance.lexicon, utterance.catalog.columns
    names = [name for name in columns if lexicon.scale(name) and not lexicon.meaning(name).minor]
    for start, end, direction in _superlatives(utterance, unexplained):
        cosines = vectors.closeness(utterance.text(start, end), list(map(lexicon.label, names)))
        *_, second, first = (0, 0, *sorted(cosines))
        if first >= max(_SCALE_FROM, second + _CLEAR_LEAD):
            name = names[cosines.argmax()]
            sense = Degree(name, lexicon.direction_in(name, direction), extreme=True)
            yield Reading(start, end, sense, (Evidence.CLOSE_IN_MEANING, Evidence.SEVERAL_WORDS))


def _superlatives(
    utterance: Utterance, unexplained: set[int]
) -> Iterator[tuple[int, int, Direction]]:
    """Yield each superlative, alone and with the words after it, if some of that is unexplained."""
    for start, after, direction in extreme_phrases().matches(utterance.stems):
        for end in range(after, min(after + _LONGEST_SPAN, len(utterance)) + 1):
            is_all_content = all(map(is_content, utterance.tokens[after:end]))
            if is_all_content and not unexplained.isdisjoint(range(start, end)):
                yield start, end, direction
