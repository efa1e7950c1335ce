"""Proposing a column for each quantity."""

from collections.abc import Iterator
from dataclasses import replace

from advisor.catalog import Measure, NumberColumn
from advisor.language.understanding.lexicon.cues import Cue, position_phrases
from advisor.language.understanding.lexicon.senses import Degree, Hint
from advisor.language.understanding.lexicon.units import PEOPLE, YEARS_OLD, measure_of
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.numbers.column_fit import (
    Fitting,
    fit_amounts,
    fit_numbers,
)
from advisor.language.understanding.readings.numbers.implicit_quantities import (
    restated,
    worded_quantities,
)
from advisor.language.understanding.readings.numbers.quantities import (
    Quantity,
    counts_something_else,
    quantity_at,
    with_closing_bound,
)
from advisor.language.understanding.readings.ranges import is_ceiling
from advisor.language.understanding.readings.reading import Reading, holding
from advisor.language.understanding.readings.surroundings import (
    column_evidence,
    label_evidence,
    name_evidence,
    story_evidence,
)
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.readings.values.hints import suggested
from advisor.moves import Problem, Unclear

_MOST_QUANTITIES = 40  # in a line
_EXPLAINING = {
    *(Evidence.UNIT_FITS, Evidence.MEASURE_FITS, Evidence.HAS_BOUND, Evidence.LIKE_A_YEAR),
    *(Evidence.NAMED_BESIDE, Evidence.NAMED_NEARBY, Evidence.PARTY_OF, Evidence.BARE_ANSWER),
    Evidence.LIKE_A_PRICE,
}
_ABOUT_THE_USER = (Measure.MONEY, Measure.PEOPLE, Measure.AGE)
_LARGEST_PARTY = 30
_OLDEST_CHILD = 12
_CHILDREN = ("children", "family")


def quantities_in(utterance: Utterance) -> list[Quantity]:
    """The quantities that the line states, from left to right, each as long as it can be."""
    quantities: list[Quantity] = []
    at = 0
    while at < len(utterance) and len(quantities) < _MOST_QUANTITIES:
        quantity = quantity_at(utterance, at)
        if quantity and not _is_no_amount(utterance, quantity):
            quantities.append(quantity)
        at = quantity.end if quantity else at + 1
    return quantities


def outside_amounts(reading: Reading, quantities: list[Quantity]) -> Reading:
    """The "old" of "6 year old" is no word of its own."""
    is_inside = any(q.units and q.start < reading.start < q.end for q in quantities)
    return reading.plus(holding({Evidence.INSIDE_AN_AMOUNT: is_inside}))


def propose_numbers(utterance: Utterance, stated: list[Quantity]) -> Iterator[Reading]:
    """A reading for each column that a quantity could be about, and one for there being none."""
    others = [other for quantity in stated for other in restated(utterance, quantity)]
    for quantity in (*stated, *others, *worded_quantities(utterance)):
        readings = [
            r for name in utterance.catalog.columns for r in _readings(utterance, quantity, name)
        ]
        if not _is_a_difference(utterance, quantity):
            yield from _for_children(utterance, quantity, readings)
        if unclear := _why_unfit(utterance, quantity):
            evidence = holding(
                {Evidence.NOT_IN_CATALOG: True, Evidence.SEVERAL_WORDS: quantity.bound}
            )
            evidence += story_evidence(utterance, quantity.start)
            yield Reading(quantity.start, quantity.end, unclear, evidence)


def _is_no_amount(utterance: Utterance, quantity: Quantity) -> bool:
    """True of "that one", of the 7 in "i7", and of "5th"."""
    first, following = utterance[quantity.start], utterance[quantity.end]
    is_pronoun = utterance[quantity.end - 1].word == "one" and (
        _is_pointed_at(utterance, quantity) or not utterance.names_after(quantity.end)
    )
    is_in_a_code = first.is_attached and utterance[quantity.start - 1].word.isalpha()
    is_ordinal = following.is_attached and following.word in ("st", "nd", "rd", "th", "s")
    return (
        (is_pronoun and len(utterance) > 1 and utterance[quantity.start - 1].word != "for")
        or is_in_a_code
        or is_ordinal
    )


def _is_pointed_at(utterance: Utterance, quantity: Quantity) -> bool:
    """True of the "one" in "how long does the second one take?", though a column's word follows."""
    places = position_phrases().matches(utterance.stems)
    is_place = any(start < quantity.start < end for start, end, _ in places)
    return is_place or utterance[quantity.start - 1].word in ("this", "that", "which")


def _is_a_difference(utterance: Utterance, quantity: Quantity) -> bool:
    """True of "$100 cheaper", which is no price."""
    following = (sense for start, _, sense in utterance.column_senses if start == quantity.end)
    is_comparative = any(isinstance(sense, Degree) and not sense.extreme for sense in following)
    return is_comparative and bool(quantity.units) and not quantity.bound


def _readings(utterance: Utterance, quantity: Quantity, name: str) -> Iterator[Reading]:
    """With the column's name after it, before it, or not beside it."""
    column = utterance.catalog.columns[name]
    if not isinstance(column, NumberColumn) and name not in utterance.lexicon.amounts:
        return
    nearby = [
        m.name.attribute
        for m in utterance.names_nearby(quantity.start, quantity.end)
        if not m.name.loose or not utterance.is_beside_a_number(m)
    ]
    alone = {
        Evidence.NAMED_BESIDE: name in quantity.compared,
        Evidence.NAMED_NEARBY: name in nearby,
        Evidence.COUNTS_SOMETHING_ELSE: counts_something_else(utterance, quantity),
    }
    variants = [(quantity, holding(alone))]
    for mention in utterance.names_after(quantity.end):
        if mention.name.attribute == name:
            variants.append(
                (with_closing_bound(utterance, quantity, mention.end), name_evidence(mention))
            )
    for mention in utterance.names_before(quantity.start):
        if mention.name.attribute == name:
            variants.append((replace(quantity, start=mention.start), name_evidence(mention)))
    for variant, naming in variants:
        is_named = Evidence.NAMED_BESIDE in naming
        if isinstance(column, NumberColumn):
            fitting = fit_numbers(variant, column, is_named=is_named)
        else:
            fitting = fit_amounts(variant, name, utterance, is_named=is_named)
        if fitting:
            reading = _reading(utterance, variant, name, fitting).plus(naming)
            reading = reading.plus(label_evidence(utterance, reading, name))
            yield reading.plus(
                holding({Evidence.UNEXPLAINED: _EXPLAINING.isdisjoint(reading.evidence)})
            )


def _reading(utterance: Utterance, quantity: Quantity, name: str, fitting: Fitting) -> Reading:
    meaning, context = utterance.lexicon.meaning(name), utterance.context
    start, end = quantity.start, max(quantity.end, fitting.end)
    is_plain = not quantity.units
    is_budget = is_ceiling(quantity.bound) or quantity.bound in (Cue.AROUND, Cue.BETWEEN)
    is_party = meaning.measure is Measure.PEOPLE and utterance[start - 1].word == "for"
    is_for = utterance[start - 1].word == "for" and Evidence.TYPICAL in fitting.evidence
    is_price = is_for and meaning.measure is Measure.MONEY and meaning.main
    is_asked = context.is_question and context.asked == name
    evidence = holding(
        {
            Evidence.HAS_BOUND: quantity.bound or quantity.low < quantity.high,
            Evidence.LIKE_A_BUDGET: is_plain and is_budget and meaning.measure is Measure.MONEY,
            Evidence.PARTY_OF: is_plain and is_party,
            Evidence.LIKE_A_PRICE: is_plain and is_price and quantity.low > _LARGEST_PARTY,
            Evidence.BARE_ANSWER: is_asked and utterance.is_all(start, end),
            Evidence.MAIN_COLUMN: meaning.main,
        }
    )
    surroundings = column_evidence(utterance, name) + story_evidence(utterance, start)
    # "My 6 year old" and "there are five of us" are about the user, and wishes all the same.
    is_personal = meaning.measure in _ABOUT_THE_USER
    excused = (Evidence.OWNED, Evidence.IN_THE_BACKGROUND) if is_personal else ()
    told = tuple(e for e in surroundings if e not in excused)
    told += holding(
        {Evidence.IN_A_STORY: Evidence.IN_THE_BACKGROUND in told and not quantity.bound}
    )
    hints = tuple(map(Hint, fitting.better))
    return Reading(start, end, fitting.sense, fitting.evidence + evidence + told, hints)


def _for_children(
    utterance: Utterance, quantity: Quantity, readings: list[Reading]
) -> list[Reading]:
    """A child's age also points to what is made for children."""
    if quantity.units != (YEARS_OLD,) or quantity.bound or quantity.high > _OLDEST_CHILD:
        return readings
    hints = tuple(suggested(_CHILDREN, utterance.lexicon))
    evidence = (Evidence.SUGGESTED, Evidence.SEVERAL_WORDS)
    is_told = Evidence.IN_A_STORY in story_evidence(utterance, quantity.start)
    alone = [Reading(quantity.start, quantity.end, None, evidence, hints)] * (
        bool(hints) and not is_told
    )
    return [*(replace(reading, hints=reading.hints + hints) for reading in readings), *alone]


def _why_unfit(utterance: Utterance, quantity: Quantity) -> Unclear | None:
    """What to say if no column fits. A number with no unit or bound may be no wish: "Pier 39"."""
    words = utterance.typed(quantity.start, quantity.end)
    price = utterance.catalog.main_column(Measure.MONEY)
    if _is_a_difference(utterance, quantity):
        return Unclear(Problem.NOT_UNDERSTOOD, words)
    if price and Measure.MONEY in map(measure_of, quantity.units):
        return Unclear(Problem.NO_AMOUNTS, words, price.attribute.name)
    is_wish = quantity.bound not in (None, Cue.AROUND) and PEOPLE not in quantity.units
    if is_wish:
        return Unclear(Problem.MISSING_ATTRIBUTE, words)
    is_idle = quantity.units in ((PEOPLE,), (YEARS_OLD,)) and not utterance.context.has_item
    return Unclear(Problem.NOT_UNDERSTOOD, words) if is_idle else None
