"""Proposes hints: the soft wishes that a purpose or a mood suggests, as "on a diet" does."""

from collections import defaultdict
from collections.abc import Iterator

from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.lexicon.senses import FreeText, Hint
from advisor.language.understanding.lexicon.thesaurus import purpose_phrases, with_synonyms
from advisor.language.understanding.lexicon.value_finder import PROPER_NAME_TOPICS, Fit, ValueMatch
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.shared_evidence import is_approval
from advisor.language.understanding.readings.segments import Part
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.values.lookup import match_texts, to_values

# Two columns with one of these topics are about different things, such as fat and sugar.
_BROAD_TOPICS = ("", "size", "nutrient", "dimension", "flavour", "temperament")


def propose_hints(utterance: Utterance) -> Iterator[Reading]:
    """Yield one reading for each purpose or mood, with every wish that it suggests."""
    by_span: dict[tuple[int, int], list[Hint]] = defaultdict(list)
    for start, end, sense in utterance.column_senses:
        if isinstance(sense, Hint):
            by_span[start, end].append(sense)
    for span, hints in by_span.items():
        by_span[span] = _one_for_each_topic(hints, utterance.lexicon)
    for start, end, words in purpose_phrases().matches(utterance.stems):
        by_span[start, end] += hints_for_words(words, utterance.lexicon)
    for (start, end), hints in by_span.items():
        if not hints:
            continue
        about_columns = [hint for hint in hints if not isinstance(hint.wish, FreeText)]
        evidence = {
            Evidence.SUGGESTED: True,
            Evidence.SEVERAL_WORDS: end - start > 1,
            Evidence.APPROVAL: is_approval(utterance, end),
            Evidence.IN_A_STORY: utterance.parts[start] is Part.STORY,
        }
        yield Reading(start, end, None, evidence_where(evidence), tuple(about_columns or hints))


def _one_for_each_topic(hints: list[Hint], lexicon: Lexicon) -> list[Hint]:
    """Keep, of two ratings or two prices, the main one, or else the one with more cells filled."""

    def prominence(hint: Hint) -> tuple[bool, int]:
        column = lexicon.catalog.columns[hint.wish.attribute or ""]
        return column.attribute.meaning.main, int(column.totals.sum())

    kept: dict[str | None, Hint] = {}
    for hint in sorted(hints, key=prominence, reverse=True):
        meaning = lexicon.meaning(hint.wish.attribute or "")
        if not meaning.minor:
            key = hint.wish.attribute if meaning.topic in _BROAD_TOPICS else meaning.topic
            kept.setdefault(key, hint)
    return list(kept.values())


def hints_for_words(words: tuple[str, ...], lexicon: Lexicon) -> list[Hint]:
    """Return a hint for the first of the words that is a value, or else for each one in a text."""

    def is_usable(match: ValueMatch) -> bool:
        meaning = lexicon.meaning(match.attribute)
        is_part_of_a_name = match.fit < Fit.WHOLE and meaning.topic in PROPER_NAME_TOPICS
        return not (match.is_distant or meaning.minor or is_part_of_a_name)

    def prominence(match: ValueMatch) -> tuple[bool, int]:
        totals = lexicon.catalog.columns[match.attribute].totals
        return match.fit > Fit.PART, int(totals[list(match.codes)].sum())

    for word in words:
        if matches := list(filter(is_usable, match_texts(with_synonyms(word), lexicon).values())):
            return [Hint(to_values(max(matches, key=prominence), lexicon))]
    return [Hint(FreeText(word)) for word in words if lexicon.catalog.words.hits_by_column(word)]
