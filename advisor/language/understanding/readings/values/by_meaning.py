"""Linking words that nothing else explains to a value or a scale, with the embedding model."""

from collections.abc import Iterator

from advisor.catalog.search import VectorSearch
from advisor.language.understanding.lexicon.column_words import extreme_phrases
from advisor.language.understanding.lexicon.senses import Degree, Direction, Values
from advisor.language.understanding.lexicon.vocabulary import concepts
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import frequency, is_content

# Cosines. Below these, the nearest value or label is as often wrong as right.
_VALUE_FROM, _SCALE_FROM = 0.59, 0.48
_CLEAR_LEAD = 0.06  # over the second nearest scale
_A_WORD_FROM = 2.0  # on the Zipf scale
_LONGEST = 2  # words
_MOST_SPANS = 12  # of a line


def propose_by_meaning(utterance: Utterance, explained: set[int]) -> Iterator[Reading]:
    """Readings that only rank: "seaside" as Beach, "the most undergraduates" by Enrollment."""
    unexplained = {
        at
        for at, token in enumerate(utterance.tokens)
        if at not in explained and is_content(token) and frequency(token.word) >= _A_WORD_FROM
    }
    # The model is blind to "not", and a guess must not rule items out.
    wanted = {
        at
        for at in unexplained
        if utterance.is_request(at) and not utterance.follows_a_negation(at)
    }
    if wanted and (vectors := utterance.catalog.vectors):
        yield from _scales(utterance, wanted, vectors)
        yield from _values(utterance, wanted, vectors)


def _values(utterance: Utterance, wanted: set[int], vectors: VectorSearch) -> Iterator[Reading]:
    catalog = utterance.catalog
    spans = [(a, b) for a, b in utterance.spans(_LONGEST) if wanted.issuperset(range(a, b))]
    for start, end in spans[:_MOST_SPANS]:
        words = (token.text for token in utterance.tokens[start:end])
        own = (tuple(utterance.stems[start:last]) for last in (start + 1, end))
        topics = {concept.topic for phrase in own for concept in concepts()[phrase]}
        if (
            "colour" in topics
            or utterance.is_verb(start)
            or any(map(catalog.words.hits_by_column, words))
        ):
            continue
        found = [
            (cosines.max(), name, int(cosines.argmax()))
            for name, cosines in vectors.value_closeness(utterance.text(start, end)).items()
            if _can_be_guessed(name, utterance)
        ]
        cosine, name, code = max(found, default=(0, "", 0))
        # Near a known cuisine that the catalog lacks lies another cuisine, and not a synonym.
        if cosine >= _VALUE_FROM and utterance.lexicon.meaning(name).topic not in topics - {""}:
            column = catalog.columns[name]
            value = column.attribute.values[code if column.has_words else -1]
            yield Reading(start, end, Values(name, (value,)), (Evidence.CLOSE_IN_MEANING,))


def _can_be_guessed(attribute: str, utterance: Utterance) -> bool:
    """Not a place on a scale, where opposites are close; nor a size or a colour."""
    lexicon = utterance.lexicon
    return not (lexicon.scale(attribute) or lexicon.meaning(attribute).topic in ("size", "colour"))


def _scales(utterance: Utterance, wanted: set[int], vectors: VectorSearch) -> Iterator[Reading]:
    lexicon = utterance.lexicon
    names = [
        n for n in utterance.catalog.columns if lexicon.scale(n) and not lexicon.meaning(n).minor
    ]
    for start, end, direction in _extremes(utterance, wanted):
        cosines = vectors.closeness(utterance.text(start, end), list(map(lexicon.label, names)))
        *_, second, first = (0, 0, *sorted(cosines))
        if first >= max(_SCALE_FROM, second + _CLEAR_LEAD):
            sense = Degree(names[cosines.argmax()], direction, extreme=True)
            yield Reading(start, end, sense, (Evidence.CLOSE_IN_MEANING, Evidence.SEVERAL_WORDS))


def _extremes(utterance: Utterance, wanted: set[int]) -> Iterator[tuple[int, int, Direction]]:
    """Each superlative, alone and with the words after it, if some of that is unexplained."""
    for start, after, direction in extreme_phrases().matches(utterance.stems):
        for end in range(after, after + _LONGEST + 1):
            is_run = all(is_content(utterance[at]) for at in range(after, end))
            if is_run and end <= len(utterance) and not wanted.isdisjoint(range(start, end)):
                yield start, end, direction
