"""Proposing what a purpose or a mood points to: "on a diet", "for our anniversary"."""

from collections import defaultdict
from collections.abc import Iterator

from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.lexicon.senses import Hint, Words
from advisor.language.understanding.lexicon.value_finder import PROPER_NAMES, Fit, ValueMatch
from advisor.language.understanding.lexicon.vocabulary import other_names, suggestions
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.surroundings import is_approval, story_evidence
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.value_matches import matches_of, values_of

_OF_MANY_THINGS = ("", "size", "nutrient", "dimension", "flavour", "temperament")  # topics


def propose_hints(utterance: Utterance) -> Iterator[Reading]:
    """One reading for each purpose or mood, with every wish that it points to."""
    hints: dict[tuple[int, int], list[Hint]] = defaultdict(list)
    for start, end, sense in utterance.column_senses:
        if isinstance(sense, Hint):
            hints[start, end].append(sense)
    hints.update({span: _one_a_topic(found, utterance.lexicon) for span, found in hints.items()})
    for start, end, words in suggestions().matches(utterance.stems):
        hints[start, end] += suggested(words, utterance.lexicon)
    for (start, end), found in hints.items():
        by_column = tuple(hint for hint in found if not isinstance(hint.wish, Words))
        evidence = {
            Evidence.SUGGESTED: True,
            Evidence.SEVERAL_WORDS: end - start > 1,
            Evidence.APPROVAL: is_approval(utterance, end),
            Evidence.IN_A_STORY: Evidence.IN_A_STORY in story_evidence(utterance, start),
        }
        if found:
            yield Reading(start, end, None, holding(evidence), by_column or tuple(found))


def _one_a_topic(hints: list[Hint], lexicon: Lexicon) -> list[Hint]:
    """Of two ratings or two prices, the main one, or else the one with more cells filled."""

    def prominence(hint: Hint) -> tuple[bool, int]:
        column = lexicon.catalog.columns[hint.wish.attribute or ""]
        return column.attribute.meaning.main, int(column.totals.sum())

    kept: dict[str | None, Hint] = {}
    for hint in sorted(hints, key=prominence, reverse=True):
        meaning = lexicon.meaning(hint.wish.attribute or "")
        if not meaning.minor:
            kept.setdefault(
                hint.wish.attribute if meaning.topic in _OF_MANY_THINGS else meaning.topic, hint
            )
    return list(kept.values())


def suggested(words: tuple[str, ...], lexicon: Lexicon) -> list[Hint]:
    """The values for the first of some words that the catalog has; failing that, the words."""

    def is_usable(match: ValueMatch) -> bool:
        meaning = lexicon.meaning(match.attribute)
        is_scrap = match.fit < Fit.WHOLE and meaning.topic in PROPER_NAMES
        return not (match.is_distant or meaning.minor or is_scrap)

    def prominence(match: ValueMatch) -> tuple[bool, int]:
        totals = lexicon.catalog.columns[match.attribute].totals
        return match.fit > Fit.PART, int(totals[list(match.codes)].sum())

    for word in words:
        if matches := list(filter(is_usable, matches_of(other_names(word), lexicon).values())):
            return [Hint(values_of(max(matches, key=prominence), lexicon))]
    return [Hint(Words(word)) for word in words if lexicon.catalog.words.hits_by_column(word)]
