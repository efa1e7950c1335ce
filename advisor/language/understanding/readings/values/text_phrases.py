"""Proposing phrases out of names and short texts: "star wars", "directed by Ava Lind"."""

from collections.abc import Iterator

from advisor.catalog.search import NAMES, Hits
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import ALWAYS_SEARCHED_UP_TO
from advisor.language.understanding.lexicon.senses import Words
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.surroundings import name_evidence, story_evidence
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.value_matches import spellings_of
from advisor.language.understanding.tokens.word_classes import frequency, is_content, word_class

LONGEST_PHRASE = 6  # tokens
_PEOPLE = ("author", "cast")  # topics
_FUNCTION_WORDS_FROM = 5.7  # on the Zipf scale
_MANY_NAMES = 5
_SET_PHRASE_FROM = 0.2  # of the items that have its rarest word have the whole phrase


def propose_phrases(utterance: Utterance, explained: set[int], sure: set[int]) -> Iterator[Reading]:
    """Readings for the spans that some item's name or short text has.

    A large catalog is not indexed for a line whose tokens are all `explained` otherwise.
    `sure` tokens are a value or a feature beyond much doubt.
    """
    content = {at for at, token in enumerate(utterance.tokens) if is_content(token)}
    if len(utterance.catalog) > ALWAYS_SEARCHED_UP_TO and content <= explained:
        return
    words = utterance.catalog.words
    columns = utterance.lexicon.short_texts
    absent: set[int] = set()  # starts of spans that no column has, nor thus any longer one
    for start, end in utterance.spans(LONGEST_PHRASE):
        if start in absent or content.isdisjoint(range(start, end)):
            continue
        texts = [utterance.text(start, end), *spellings_of(utterance.tokens[start:end])]
        found = [
            (t, c, hits) for t in texts for c in columns if len((hits := words.hits(t, c)).rows)
        ]
        if not found and end - start > 1:
            absent.add(start)
        for text, column, hits in found:
            own = content.intersection(range(start, end))
            is_over = own <= sure or (own & sure and not utterance[start].is_capitalised)
            for reading in _readings(utterance, start, end, Words(text, column), hits):
                yield reading.plus(holding({Evidence.OVER_A_VALUE: is_over}))


def _readings(
    utterance: Utterance, start: int, end: int, words: Words, hits: Hits
) -> Iterator[Reading]:
    tokens, column = utterance.tokens[start:end], words.attribute or NAMES
    is_capitalised = all(token.is_capitalised for token in (tokens[0], tokens[-1]))
    edges = (token for token in (tokens[0], tokens[-1]) if not token.is_capitalised)
    is_ragged = any(
        not is_content(token) and frequency(token.word) > _FUNCTION_WORDS_FROM for token in edges
    )
    is_set = len(tokens) > 1 and _is_set_phrase(utterance, start, end, hits)
    is_plain = not all(map(is_content, (tokens[0], tokens[-1]))) and not (is_set or is_capitalised)
    is_person = bool(column) and utterance.lexicon.meaning(column).topic in _PEOPLE
    if (is_ragged or is_plain) and not (is_person and len(tokens) == 2 and is_set):
        return
    evidence = holding(
        {
            Evidence.PHRASE_IN_TEXT: True,
            Evidence.SEVERAL_WORDS: len(tokens) > 1,
            Evidence.CAPITALISED: is_capitalised,
            Evidence.PERSON: is_person and len(tokens) > 1,
            Evidence.SET_PHRASE: is_set,
            Evidence.IN_MANY_NAMES: len(tokens) > 1
            and not column
            and len(hits.rows) >= _MANY_NAMES
            and is_set,
            Evidence.THE_NOUN: Cue.NOUN in utterance.cues_of(end - 1, end)
            or tokens[-1].word in word_class("generic"),
        }
    ) + story_evidence(utterance, start)
    if len(tokens) > 1:
        yield Reading(start, end, Words(words.text), evidence)
    for mention in utterance.names_before(start):
        if mention.name.attribute == column:
            yield Reading(mention.start, end, words, evidence + name_evidence(mention))
    if not column and (first := utterance.cue_until(start, Cue.CALLED)) is not None:
        yield Reading(first, end, Words(words.text), (*evidence, Evidence.NAMED_BESIDE))


def _is_set_phrase(utterance: Utterance, start: int, end: int, hits: Hits) -> bool:
    words = utterance.catalog.words
    content = filter(is_content, utterance.tokens[start:end])
    rarest = min(len(words.hits(token.text).rows) for token in content)
    return len(hits.rows) >= _SET_PHRASE_FROM * rarest
