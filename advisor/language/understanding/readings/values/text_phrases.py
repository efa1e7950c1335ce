"""Proposes phrases out of names and short texts: "star wars", "directed by Ava Lind"."""

from collections.abc import Iterator

from advisor.catalog.search import NAMES, Hits
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import ALWAYS_SEARCHED_UP_TO
from advisor.language.understanding.lexicon.senses import FreeText
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.shared_evidence import (
    mention_evidence,
    story_evidence,
)
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.values.lookup import alternative_spellings
from advisor.language.understanding.tokens.tokenizer import Token
from advisor.language.understanding.tokens.word_classes import frequency, is_content, word_class

_LONGEST_PHRASE = 6  # tokens
_PEOPLE_TOPICS = ("author", "cast")
_FUNCTION_WORDS_FROM = 5.7  # on the Zipf scale
_MANY_NAMES = 5
_SET_PHRASE_FROM = 0.2  # of the items that have its rarest word have the whole phrase


def propose_phrases(
    utterance: Utterance, explained: set[int], exact: set[int]
) -> Iterator[Reading]:
    """Yield readings for the spans that some item's name or short text has.

    `explained` has the positions of the tokens with a likely reading: a large catalog is not
    indexed if that is all of them. `exact` has those that are surely a value or a feature.
    """
    content = {at for at, token in enumerate(utterance.tokens) if is_content(token)}
    if len(utterance.catalog) > ALWAYS_SEARCHED_UP_TO and content <= explained:
        return
    dead_ends: set[int] = set()  # starts of phrases that no column has, nor thus any longer one
    for start, end in utterance.spans(_LONGEST_PHRASE):
        own = content.intersection(range(start, end))
        if start in dead_ends or not own:
            continue
        found = list(_search_short_texts(utterance, start, end))
        if not found and end - start > 1:
            dead_ends.add(start)
        hides_value = own <= exact or (own & exact and not utterance[start].is_capitalised)
        for words, hits in found:
            for reading in _phrase_readings(utterance, start, end, words, hits):
                yield reading.with_evidence(evidence_where({Evidence.OVER_A_VALUE: hides_value}))


def _search_short_texts(
    utterance: Utterance, start: int, end: int
) -> Iterator[tuple[FreeText, Hits]]:
    for text in (utterance.text(start, end), *alternative_spellings(utterance.tokens[start:end])):
        for column in utterance.lexicon.short_text_columns:
            hits = utterance.catalog.words.hits(text, column)
            if len(hits.rows):
                yield FreeText(text, column), hits


def _phrase_readings(
    utterance: Utterance, start: int, end: int, words: FreeText, hits: Hits
) -> Iterator[Reading]:
    """Yield the phrase alone, after the name of its column, and after "called"."""
    column = words.attribute or NAMES
    evidence = _phrase_evidence(utterance, start, end, column, hits)
    if not _is_whole_phrase(utterance.tokens[start:end], evidence):
        return
    evidence += story_evidence(utterance, start)
    if end - start > 1:
        yield Reading(start, end, FreeText(words.text), evidence)
    for mention in utterance.mentions_before(start):
        if mention.name.attribute == column:
            yield Reading(mention.start, end, words, evidence + mention_evidence(mention))
    if column == NAMES and (first := utterance.start_of_cue_before(start, Cue.CALLED)) is not None:
        yield Reading(first, end, FreeText(words.text), (*evidence, Evidence.NAMED_BESIDE))


def _phrase_evidence(
    utterance: Utterance, start: int, end: int, column: str, hits: Hits
) -> tuple[Evidence, ...]:
    first, last, is_phrase = utterance[start], utterance[end - 1], end - start > 1
    is_set = is_phrase and _is_set_phrase(utterance, start, end, hits)
    is_generic = utterance.is_item_noun(end - 1) or last.word in word_class("generic")
    lists_people = column != NAMES and utterance.lexicon.meaning(column).topic in _PEOPLE_TOPICS
    return evidence_where(
        {
            Evidence.PHRASE_IN_TEXT: True,
            Evidence.SEVERAL_WORDS: is_phrase,
            Evidence.CAPITALISED: first.is_capitalised and last.is_capitalised,
            Evidence.PERSON: lists_people and is_phrase,
            Evidence.SET_PHRASE: is_set,
            Evidence.IN_MANY_NAMES: is_set and column == NAMES and len(hits.rows) >= _MANY_NAMES,
            Evidence.THE_NOUN: is_generic,
        }
    )


def _is_set_phrase(utterance: Utterance, start: int, end: int, hits: Hits) -> bool:
    content = filter(is_content, utterance.tokens[start:end])
    rarest = min(len(utterance.catalog.words.hits(token.text).rows) for token in content)
    return len(hits.rows) >= _SET_PHRASE_FROM * rarest


def _is_whole_phrase(tokens: list[Token], evidence: tuple[Evidence, ...]) -> bool:
    """Return whether tokens start and end as a phrase does, unlike "wars of the"."""
    is_set = Evidence.SET_PHRASE in evidence
    if is_set and Evidence.PERSON in evidence and len(tokens) == 2:  # "will smith"
        return True
    weak_edges = [token for token in (tokens[0], tokens[-1]) if not is_content(token)]
    if any(not t.is_capitalised and frequency(t.word) > _FUNCTION_WORDS_FROM for t in weak_edges):
        return False
    return not weak_edges or is_set or Evidence.CAPITALISED in evidence
