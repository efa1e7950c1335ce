"""Proposes a range of an ordered column, from one of its values and a bound: "at least good"."""

from collections.abc import Iterator, Sequence

from advisor.catalog import Column
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Range, ValueSet
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.numbers.quantities import BOUNDS, CLOSING_BOUNDS
from advisor.language.understanding.readings.numbers.ranges import apply_bound
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import is_content
from advisor.moves import Problem, Unclear


def propose_bounded_values(utterance: Utterance, others: Sequence[Reading]) -> Iterator[Reading]:
    """Yield a reading for each value among `others` that has a bound before or after it."""
    for reading in others:
        if not isinstance(values := reading.sense, ValueSet):
            continue
        column = utterance.lexicon.scale(values.attribute)
        if column and column.has_words and values.values:
            yield from _bounded_range(utterance, reading, values, column)
        else:
            yield from _bound_without_order(utterance, reading, values)


def _bounded_range(
    utterance: Utterance, reading: Reading, values: ValueSet, column: Column
) -> Iterator[Reading]:
    start = reading.start
    bound, end = utterance.cue_from(reading.end, *CLOSING_BOUNDS)
    if not bound and (cue_start := utterance.start_of_cue_before(start, *BOUNDS)) is not None:
        start = cue_start
        bound, _ = utterance.cue_from(start, *BOUNDS)
    if bound:
        attribute, codes = column.attribute, map(column.code, values.values)
        ranks = [attribute.ranks[code] for code in codes if code is not None]
        sense = apply_bound(
            Range(values.attribute, min(ranks), max(ranks)), bound, attribute.meaning
        )
        evidence = (*reading.evidence, Evidence.HAS_BOUND, Evidence.SEVERAL_WORDS)
        yield Reading(start, end, sense, evidence)


def _bound_without_order(
    utterance: Utterance, reading: Reading, values: ValueSet
) -> Iterator[Reading]:
    """Report "IPX5 or better" as unclear, so that it is not taken as IPX5 alone."""
    bound, end = utterance.cue_from(reading.end, Cue.OR_BETTER, Cue.OR_WORSE)
    if ":" in utterance.typed(reading.start, reading.end):  # "8:00 or earlier"
        bound, end = utterance.cue_from(reading.end, *CLOSING_BOUNDS)
    if bound and not is_content(utterance[end]):
        unclear = Unclear(Problem.NO_AMOUNTS, utterance.typed(reading.start, end), values.attribute)
        yield Reading(reading.start, end, unclear, reading.evidence)
