"""Proposes a column for each quantity: "under 20" may be about a price, a weight or a length."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog import Meaning, Measure, NumberColumn
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Hint
from advisor.language.understanding.lexicon.units import PEOPLE, YEARS_OLD, measure_of
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.numbers.column_fit import (
    LARGEST_PARTY,
    ColumnFit,
    fit_number_column,
    fit_worded_column,
)
from advisor.language.understanding.readings.numbers.implicit_quantities import (
    implied_quantities,
    worded_quantities,
)
from advisor.language.understanding.readings.numbers.quantities import (
    YEARS,
    Quantity,
    extend_quantity,
)
from advisor.language.understanding.readings.numbers.ranges import CEILINGS
from advisor.language.understanding.readings.reading import Reading
from advisor.language.understanding.readings.scoring.shared_evidence import (
    column_evidence,
    label_evidence,
    mention_evidence,
    story_evidence,
)
from advisor.language.understanding.readings.segments import Part
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.values.hints import hints_for_words
from advisor.language.understanding.tokens.word_classes import is_content
from advisor.moves import Problem, Unclear

# A reading with none of these is only a number that happens to be in the column's range.
_POINTS_TO_A_COLUMN = {
    Evidence.UNIT_FITS,
    Evidence.MEASURE_FITS,
    Evidence.HAS_BOUND,
    Evidence.LIKE_A_YEAR,
    Evidence.LIKE_A_PRICE,
    Evidence.NAMED_BESIDE,
    Evidence.NAMED_NEARBY,
    Evidence.PARTY_OF,
    Evidence.BARE_ANSWER,
}
_PERSONAL_MEASURES = (Measure.MONEY, Measure.PEOPLE, Measure.AGE)
_OLDEST_CHILD = 12
_WORDS_FOR_CHILDREN = ("children", "family")


def propose_numbers(utterance: Utterance, stated: list[Quantity]) -> Iterator[Reading]:
    """Yield a reading for each column that a quantity could be about, and one for none fitting."""
    implied = [other for quantity in stated for other in implied_quantities(utterance, quantity)]
    for quantity in (*stated, *implied, *worded_quantities(utterance)):
        if not _is_a_difference(utterance, quantity):
            readings = list(_column_readings(utterance, quantity))
            yield from _add_hints_for_children(utterance, quantity, readings)
        if unclear := _problem_if_no_column_fits(utterance, quantity):
            tests = {Evidence.NOT_IN_CATALOG: True, Evidence.SEVERAL_WORDS: quantity.bound}
            evidence = evidence_where(tests) + story_evidence(utterance, quantity.start)
            yield Reading(quantity.start, quantity.end, unclear, evidence)


def penalise_inside_quantity(reading: Reading, quantities: list[Quantity]) -> Reading:
    """Add evidence against a reading that starts inside a quantity: the "old" of "6 year old"."""
    is_inside = any(q.units and q.start < reading.start < q.end for q in quantities)
    return reading.with_evidence([Evidence.INSIDE_AN_AMOUNT]) if is_inside else reading


def _is_a_difference(utterance: Utterance, quantity: Quantity) -> bool:
    """Return whether a quantity is like "$100 cheaper", which is no price."""
    is_plain_amount = bool(quantity.units) and not quantity.bound
    return is_plain_amount and utterance.starts_comparative(quantity.end)


def _column_readings(utterance: Utterance, quantity: Quantity) -> Iterator[Reading]:
    for name, column in utterance.catalog.columns.items():
        if not isinstance(column, NumberColumn) and name not in utterance.lexicon.amounts:
            continue
        for variant, naming in _span_variants(utterance, quantity, name):
            is_named = Evidence.NAMED_BESIDE in naming
            if isinstance(column, NumberColumn):
                fit = fit_number_column(variant, column, is_named=is_named)
            else:
                fit = fit_worded_column(variant, name, utterance, is_named=is_named)
            if fit:
                yield _fitted_reading(utterance, variant, name, fit, naming)


def _span_variants(
    utterance: Utterance, quantity: Quantity, name: str
) -> Iterator[tuple[Quantity, tuple[Evidence, ...]]]:
    """Yield the quantity alone, and then extended over each adjacent mention of a column."""
    nearby = utterance.mentions_nearby(quantity.start, quantity.end)
    # A loose name after a number belongs to that number, as "bucks" does.
    free = (m for m in nearby if not m.name.loose or utterance[m.start - 1].number is None)
    alone = {
        Evidence.NAMED_BESIDE: name in quantity.compared or _unit_names(name, quantity, utterance),
        Evidence.NAMED_NEARBY: any(mention.name.attribute == name for mention in free),
        Evidence.COUNTS_SOMETHING_ELSE: _counts_something_else(utterance, quantity),
    }
    yield quantity, evidence_where(alone)
    for mention in utterance.mentions_after(quantity.end):
        if mention.name.attribute == name:
            yield extend_quantity(utterance, quantity, mention.end), mention_evidence(mention)
    for mention in utterance.mentions_before(quantity.start):
        if mention.name.attribute == name:
            yield replace(quantity, start=mention.start), mention_evidence(mention)


def _unit_names(name: str, quantity: Quantity, utterance: Utterance) -> bool:
    """Return whether the unit is itself the name of a column that has none: "120 Hz"."""
    if not any(unit.is_physical for unit in quantity.units):
        return False
    inside = (m for m in utterance.mentions if quantity.start < m.start and m.end <= quantity.end)
    is_named = any(m.name.attribute == name and not m.name.loose for m in inside)
    return is_named and not utterance.catalog.columns[name].attribute.unit


def _counts_something_else(utterance: Utterance, quantity: Quantity) -> bool:
    """Return whether a noun that the catalog lacks follows: "3 coffees", "12 hour shifts"."""
    noun = utterance[quantity.end]
    if not is_content(noun) or noun.number is not None or noun.word.endswith("ly"):
        return False
    if quantity.low in YEARS and (utterance[quantity.start - 1].word == "a" or noun.is_capitalised):
        return False  # "a 2017 Pulsar"
    if utterance.column_senses_from(quantity.end) or utterance.starts_cue(quantity.end, *Cue):
        return False
    if quantity.units:
        return not (quantity.bound or utterance.is_request(quantity.start))
    return not (quantity.bound and utterance.lexicon.values.find(noun.text))


def _fitted_reading(
    utterance: Utterance,
    quantity: Quantity,
    name: str,
    fit: ColumnFit,
    naming: tuple[Evidence, ...],
) -> Reading:
    context, meaning = utterance.context, utterance.lexicon.meaning(name)
    start, end = quantity.start, max(quantity.end, fit.end)
    is_asked = context.is_question and context.asked == name
    own = {
        Evidence.HAS_BOUND: quantity.bound or quantity.low < quantity.high,
        **({} if quantity.units else _unitless_tests(utterance, quantity, meaning, fit)),
        Evidence.BARE_ANSWER: is_asked and utterance.is_all(start, end),
        Evidence.MAIN_COLUMN: meaning.main,
    }
    evidence = (
        *fit.evidence,
        *evidence_where(own),
        *column_evidence(utterance, name),
        *_quantity_story_evidence(utterance, quantity, meaning),
        *naming,
    )
    reading = Reading(start, end, fit.sense, evidence, tuple(map(Hint, fit.preferred)))
    is_unexplained = _POINTS_TO_A_COLUMN.isdisjoint(evidence)
    labelled = label_evidence(utterance, reading, name)
    return reading.with_evidence(labelled + evidence_where({Evidence.UNEXPLAINED: is_unexplained}))


def _unitless_tests(
    utterance: Utterance, quantity: Quantity, meaning: Meaning, fit: ColumnFit
) -> dict[Evidence, bool]:
    """Test whether a number with no unit is worded like a budget, a party's size or a price."""
    is_money = meaning.measure is Measure.MONEY
    follows_for = utterance[quantity.start - 1].word == "for"
    is_typical_price = is_money and meaning.main and Evidence.TYPICAL in fit.evidence
    return {
        Evidence.LIKE_A_BUDGET: is_money and quantity.bound in (*CEILINGS, Cue.AROUND, Cue.BETWEEN),
        Evidence.PARTY_OF: follows_for and meaning.measure is Measure.PEOPLE,
        Evidence.LIKE_A_PRICE: follows_for and is_typical_price and quantity.low > LARGEST_PARTY,
    }


def _quantity_story_evidence(
    utterance: Utterance, quantity: Quantity, meaning: Meaning
) -> tuple[Evidence, ...]:
    evidence = story_evidence(utterance, quantity.start)
    if meaning.measure in _PERSONAL_MEASURES:
        # "My 6 year old" and "there are five of us" are about the user, and wishes all the same.
        return tuple(e for e in evidence if e not in (Evidence.OWNED, Evidence.IN_THE_BACKGROUND))
    if Evidence.IN_THE_BACKGROUND in evidence and not quantity.bound:
        return *evidence, Evidence.IN_A_STORY
    return evidence


def _add_hints_for_children(
    utterance: Utterance, quantity: Quantity, readings: list[Reading]
) -> list[Reading]:
    """Return the readings, with hints at what is made for children if the quantity is their age."""
    if quantity.units != (YEARS_OLD,) or quantity.bound or quantity.high > _OLDEST_CHILD:
        return readings
    hints = tuple(hints_for_words(_WORDS_FOR_CHILDREN, utterance.lexicon))
    readings = [replace(reading, hints=reading.hints + hints) for reading in readings]
    if hints and utterance.parts[quantity.start] is not Part.STORY:
        evidence = (Evidence.SUGGESTED, Evidence.SEVERAL_WORDS)
        readings.append(Reading(quantity.start, quantity.end, None, evidence, hints))
    return readings


def _problem_if_no_column_fits(utterance: Utterance, quantity: Quantity) -> Unclear | None:
    """Return what to tell the user, or None where the number may be no wish at all: "Pier 39"."""
    words = utterance.typed(quantity.start, quantity.end)
    price = utterance.catalog.main_column(Measure.MONEY)
    if _is_a_difference(utterance, quantity):
        return Unclear(Problem.NOT_UNDERSTOOD, words)
    if price and Measure.MONEY in map(measure_of, quantity.units):
        return Unclear(Problem.NO_AMOUNTS, words, price.attribute.name)
    if quantity.bound not in (None, Cue.AROUND) and PEOPLE not in quantity.units:
        return Unclear(Problem.MISSING_ATTRIBUTE, words)
    if quantity.units in ((PEOPLE,), (YEARS_OLD,)) and not utterance.context.has_item:
        return Unclear(Problem.NOT_UNDERSTOOD, words)
    return None
