"""Proposing that the user asks for a value or a column that the catalog lacks."""

from collections.abc import Iterator
from functools import cache

from advisor.language.understanding.lexicon.column_words import column_tables, extreme_phrases
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.phrases import PhraseTable, phrases
from advisor.language.understanding.lexicon.vocabulary import Concept, concepts
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.surroundings import story_evidence
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.value_matches import covered_by, values_of
from advisor.language.understanding.tokens.word_classes import RARE_BELOW, frequency, is_content
from advisor.moves import Constraint, Problem, Unclear

_NEAR_ONES = 3
_KINDS_OF_VALUE = ("cuisine", "genre", "place", "brand")  # topics


@cache
def _expected_columns() -> PhraseTable[bool]:
    """Phrases that ask about a column which many catalogs have."""
    table = PhraseTable[bool]()
    for words in column_tables().values():
        table.add(phrases(words.get("asks", "")), True)
        if words.get("noted"):
            keys = ("names", "less", "more", "least", "most")
            for listed in (*(words.get(key, "") for key in keys), *words.get("levels", ())):
                table.add(phrases(listed), True)
    return table


def propose_lacking(utterance: Utterance, explained: set[int]) -> Iterator[Reading]:
    """Readings for what no cell holds. Words that some cell does hold are searched for instead."""
    yield from _superlatives(utterance, explained)
    for start, end, unclear in (
        *_columns(utterance),
        *_values(utterance),
        *_strange_values(utterance),
    ):
        is_explained = explained.issuperset(
            range(start, end)
        ) and Cue.ASKS not in utterance.cues_of(start, end)
        if not is_explained and not utterance.catalog.words.holds(utterance.text(start, end)):
            yield Reading(
                start, end, unclear, (Evidence.NOT_IN_CATALOG, *story_evidence(utterance, start))
            )


def _superlatives(utterance: Utterance, explained: set[int]) -> Iterator[Reading]:
    """To search for "tallest" would find what boasts, and not what is tallest."""
    for start, end, _ in extreme_phrases().matches(utterance.stems):
        is_superlative = (
            utterance[start].word.endswith("est") and not utterance[start].is_capitalised
        )
        if is_superlative and start not in explained and utterance.is_request(start):
            unclear = Unclear(Problem.MISSING_ATTRIBUTE, utterance.typed(start, end))
            yield Reading(start, end, unclear, (Evidence.NOT_IN_CATALOG,))


def _columns(utterance: Utterance) -> Iterator[tuple[int, int, Unclear]]:
    for start, end, _ in _expected_columns().matches(utterance.stems):
        if not utterance.lexicon.columns[tuple(utterance.stems[start:end])]:
            yield start, end, Unclear(Problem.MISSING_ATTRIBUTE, utterance.typed(start, end))


def _values(utterance: Utterance) -> Iterator[tuple[int, int, Unclear]]:
    """A known cuisine, say, where the catalog has cuisines but not this one."""
    for start, end, concept in concepts().matches(utterance.stems):
        name = _column_about(concept.topic, utterance)
        if (
            name
            and any(map(is_content, utterance.tokens[start:end]))
            and not utterance.lexicon.values.find(utterance.text(start, end))
        ):
            near = _near_values(concept, name, utterance)
            yield (
                start,
                end,
                Unclear(Problem.MISSING_VALUE, utterance.typed(start, end), name, near),
            )


def _near_values(concept: Concept, name: str, utterance: Utterance) -> tuple[Constraint, ...]:
    found = (covered_by(family, utterance.lexicon).get(name) for family in concept.families)
    values = [v for match in found if match for v in values_of(match, utterance.lexicon).values]
    return tuple(Constraint(name, any_of=(v,)) for v in list(dict.fromkeys(values))[:_NEAR_ONES])


def _strange_values(utterance: Utterance) -> Iterator[tuple[int, int, Unclear]]:
    """A rare word where a value should be: "Klingon food", "in Gotham", or as a bare answer."""
    lexicon, context = utterance.lexicon, utterance.context
    for at, token in enumerate(utterance.tokens):
        if not (token.word.isalpha() and is_content(token) and frequency(token.word) < RARE_BELOW):
            continue
        named = [mention.name.attribute for mention in utterance.names_after(at + 1)]
        names = [name for name in named if lexicon.meaning(name).topic in _KINDS_OF_VALUE]
        if utterance[at - 1].word in ("in", "near") and token.is_capitalised:
            names += filter(None, [_column_about("place", utterance)])
        if context.is_question and len(utterance) == 1 and frequency(token.word) < RARE_BELOW - 1:
            names += filter(None, [context.asked])
        if name := next((name for name in names if name in utterance.catalog.columns), None):
            yield at, at + 1, Unclear(Problem.MISSING_VALUE, utterance.typed(at, at + 1), name)


def _column_about(topic: str, utterance: Utterance) -> str | None:
    columns = utterance.catalog.columns.items() if topic in _KINDS_OF_VALUE else ()
    return next((name for name, c in columns if c.attribute.meaning.topic == topic), None)
