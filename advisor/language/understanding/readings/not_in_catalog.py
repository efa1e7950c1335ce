"""Proposes that a span asks for a value or a column which the catalog lacks."""

from collections.abc import Iterator
from functools import cache

from advisor.language.understanding.lexicon.column_words import column_tables, extreme_phrases
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.phrases import PhraseTable, expand_phrases
from advisor.language.understanding.lexicon.thesaurus import Concept, concept_phrases
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.shared_evidence import story_evidence
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.values.lookup import narrower_matches, to_values
from advisor.language.understanding.tokens.word_classes import RARE_BELOW, frequency, is_content
from advisor.moves import Constraint, Problem, Unclear

_MOST_SUGGESTIONS = 3
_VERY_RARE_BELOW = RARE_BELOW - 1  # on the Zipf scale
_OPEN_ENDED_TOPICS = ("cuisine", "genre", "place", "brand")  # no catalog has all their values

_Missing = Iterator[tuple[int, int, Unclear]]  # spans, with what to tell the user about each


def propose_not_in_catalog(utterance: Utterance, explained: set[int]) -> Iterator[Reading]:
    """Yield readings for what no cell holds. Words that some cell holds are searched for instead.

    `explained` has the positions of the tokens that already have a likely reading.
    """
    yield from _unknown_superlatives(utterance, explained)
    for find in (_missing_columns, _missing_values, _unknown_words_as_values):
        for start, end, unclear in find(utterance):
            is_question = Cue.ASKS in utterance.cues_of(start, end)
            is_explained = explained.issuperset(range(start, end)) and not is_question
            if not is_explained and not utterance.catalog.words.holds(utterance.text(start, end)):
                evidence = (Evidence.NOT_IN_CATALOG, *story_evidence(utterance, start))
                yield Reading(start, end, unclear, evidence)


def _unknown_superlatives(utterance: Utterance, explained: set[int]) -> Iterator[Reading]:
    # A search for "tallest" would find what boasts of it, and not what is tallest.
    for start, end, _ in extreme_phrases().matches(utterance.stems):
        token = utterance[start]
        is_superlative = token.word.endswith("est") and not token.is_capitalised
        if is_superlative and start not in explained and utterance.is_request(start):
            unclear = Unclear(Problem.MISSING_ATTRIBUTE, utterance.typed(start, end))
            yield Reading(start, end, unclear, (Evidence.NOT_IN_CATALOG,))


def _missing_columns(utterance: Utterance) -> _Missing:
    for start, end, _ in _common_column_phrases().matches(utterance.stems):
        if not utterance.lexicon.columns[tuple(utterance.stems[start:end])]:
            yield start, end, Unclear(Problem.MISSING_ATTRIBUTE, utterance.typed(start, end))


@cache
def _common_column_phrases() -> PhraseTable[bool]:
    """Return the phrases that ask about a column which many catalogs have."""
    table = PhraseTable[bool]()
    for words in column_tables().values():
        table.add(expand_phrases(words.get("asks", "")), True)
        if words.get("noted"):
            keys = ("names", "less", "more", "least", "most")
            for listed in (*(words.get(key, "") for key in keys), *words.get("levels", ())):
                table.add(expand_phrases(listed), True)
    return table


def _missing_values(utterance: Utterance) -> _Missing:
    """Find a known cuisine, say, where the catalog has cuisines but not this one."""
    for start, end, concept in concept_phrases().matches(utterance.stems):
        name = _column_with_topic(utterance, concept.topic)
        if not name or not any(map(is_content, utterance.tokens[start:end])):
            continue
        if not utterance.lexicon.values.find(utterance.text(start, end)):
            words, related = utterance.typed(start, end), _related_values(utterance, concept, name)
            yield start, end, Unclear(Problem.MISSING_VALUE, words, name, related)


def _related_values(utterance: Utterance, concept: Concept, name: str) -> tuple[Constraint, ...]:
    """Return a few of a column's values from the concept's own families, to suggest instead."""
    lexicon = utterance.lexicon
    found = (narrower_matches(family, lexicon).get(name) for family in concept.families)
    values = dict.fromkeys(v for match in found if match for v in to_values(match, lexicon).values)
    return tuple(Constraint(name, any_of=(value,)) for value in values)[:_MOST_SUGGESTIONS]


def _unknown_words_as_values(utterance: Utterance) -> _Missing:
    """Find a rare word where a value should be: "Klingon food", "in Gotham", or a bare answer."""
    for at in range(len(utterance)):
        if utterance.is_rare_word(at) and (name := _column_expected_at(utterance, at)):
            yield at, at + 1, Unclear(Problem.MISSING_VALUE, utterance.typed(at, at + 1), name)


def _column_expected_at(utterance: Utterance, at: int) -> str | None:
    lexicon, context, token = utterance.lexicon, utterance.context, utterance[at]
    named = (mention.name.attribute for mention in utterance.mentions_after(at + 1))
    names: list[str | None] = [n for n in named if lexicon.meaning(n).topic in _OPEN_ENDED_TOPICS]
    if utterance[at - 1].word in ("in", "near") and token.is_capitalised:
        names.append(_column_with_topic(utterance, "place"))
    if context.is_question and len(utterance) == 1 and frequency(token.word) < _VERY_RARE_BELOW:
        names.append(context.asked)
    return next((name for name in names if name in utterance.catalog.columns), None)


def _column_with_topic(utterance: Utterance, topic: str) -> str | None:
    columns = utterance.catalog.columns.items() if topic in _OPEN_ENDED_TOPICS else ()
    return next((name for name, c in columns if c.attribute.meaning.topic == topic), None)
