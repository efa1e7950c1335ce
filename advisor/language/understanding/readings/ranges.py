"""What a quantity asks of a column, given what the column means."""

import math
from dataclasses import replace

import numpy as np

from advisor.catalog import Attribute, Column, Meaning, Measure, NumberColumn
from advisor.catalog.kinds.number import MOST_BANDS
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Range, Values
from advisor.language.understanding.lexicon.units import Amount

LEEWAY = 0.2  # of "about 20"
_FEW_LEVELS = 5
_CEILINGS = (Cue.AT_MOST, Cue.BELOW, Cue.WITHIN, Cue.OR_LESS)
_FLOORS = (Cue.AT_LEAST, Cue.ABOVE, Cue.OR_MORE)
_MEANT_EXACTLY = (Measure.DATA, Measure.COUNT, Measure.YEAR, Measure.PEOPLE, Measure.AGE)


def has_few_levels(column: Column) -> bool:
    """Whether a scale has steps, such as $ to $$$$ or 1 to 5, as against amounts."""
    return not isinstance(column, NumberColumn) or len(column.distinct) <= _FEW_LEVELS


def is_ceiling(bound: Cue | None) -> bool:
    """Whether a bound is an upper one."""
    return bound in _CEILINGS


def bounded(span: Range, bound: Cue | None, meaning: Meaning) -> Range:
    """The range opened at one end, as "at least" or "or better" says."""
    if bound in (Cue.OR_BETTER, Cue.OR_WORSE):
        is_upwards = (bound is Cue.OR_BETTER) == (meaning.better != "less")
        bound = Cue.OR_MORE if is_upwards else Cue.OR_LESS
    if bound in _CEILINGS:
        return Range(span.attribute, high=span.high, strict=bound is Cue.BELOW)
    if bound in _FLOORS:
        return Range(span.attribute, low=span.low, strict=bound is Cue.ABOVE)
    return span


def range_of(column: NumberColumn, low: float, high: float, bound: Cue | None) -> Range:
    """The range of a number column that is meant."""
    name, meaning = column.attribute.name, column.attribute.meaning
    if meaning.limit and (meaning.pair or bound not in (*_CEILINGS, *_FLOORS, Cue.EXACTLY)):
        return _suiting(name, meaning, low, high, bound)
    if low == high and bound is None:
        bound = _usual_bound(column, low)
    if low == high and bound is Cue.AROUND and len(column.distinct) > MOST_BANDS:
        low, high = _around(low, column.numbers)
    elif low == high and bound is None and meaning.measure is Measure.LENGTH and low % 1 == 0:
        high = max(column.distinct[column.distinct < low + 1], default=low)  # 13 inches, or 13.3
    return bounded(Range(name, low, max(low, high)), bound, meaning)


def _suiting(name: str, meaning: Meaning, low: float, high: float, bound: Cue | None) -> Range:
    """A minimum suits any larger number and a maximum any smaller; a pair must hold the number."""
    other = meaning.pair
    least, most = (name, other) if meaning.limit == "min" else (other, name)
    if bound in (*_CEILINGS, *_FLOORS) and meaning.measure is Measure.PEOPLE:
        return Range(most, low=high, strict=bound is Cue.ABOVE)
    if bound in (*_CEILINGS, *_FLOORS):
        return bounded(Range(least if bound in _CEILINGS else most, low, high), bound, meaning)
    fewest, largest = Range(least, high=low), Range(most, low=high)
    own, partner = (fewest, largest) if meaning.limit == "min" else (largest, fewest)
    return replace(own, partner=partner if other else None)


def wholly(span: Range, attribute: Attribute) -> tuple[Range, ...]:
    """Breeds of 8 to 12 kg can be under 10 kg, but those that always are come first."""
    meaning = attribute.meaning
    if not meaning.pair or span.partner or meaning.measure is Measure.PEOPLE:
        return ()
    other = meaning.pair if span.attribute == attribute.name else attribute.name
    return (replace(span, attribute=other),)


def _usual_bound(column: NumberColumn, number: float) -> Cue | None:
    """A plain price is a ceiling, and a plain range or rating a floor."""
    meaning = column.attribute.meaning
    if len(column.distinct) <= MOST_BANDS and (
        number in column.distinct or meaning.better != "less"
    ):
        return None
    if meaning.measure in _MEANT_EXACTLY:
        return None
    if meaning.better == "less" or meaning.measure is Measure.DURATION:
        return Cue.AT_MOST
    if meaning.better == "more":
        return Cue.AT_LEAST
    is_common = (np.floor(column.numbers) == np.floor(number)).mean() > 0.02
    return None if is_common else Cue.AROUND


def _around(number: float, numbers: np.ndarray) -> tuple[float, float]:
    """A fifth either way, or less where the column's numbers lie close together."""
    first, last = np.nanquantile(numbers, [0.1, 0.9])
    leeway = LEEWAY * min(abs(number), last - first or math.inf)
    decimals = 1 - math.floor(math.log10(leeway or 1))
    return round(number - leeway, decimals), round(number + leeway, decimals)


def values_within(
    name: str, amounts: list[Amount], low: float, high: float, bound: Cue | None, meaning: Meaning
) -> Values:
    """The values whose amounts lie mostly in the range, or else those that touch it."""
    if low == high and bound is Cue.AROUND and len({a.low for a in amounts}) > MOST_BANDS:
        low, high = _around(low, np.array([amount.low for amount in amounts]))
    span = bounded(Range(name, low, high), bound, meaning)
    inside = [amount.value for amount in amounts if holds(span, _middle(amount))] or [
        amount.value
        for amount in amounts
        if amount.low <= span.high and span.low <= amount.high and amount.low < amount.high
    ]
    return Values(name, tuple(dict.fromkeys(inside)))


def _middle(amount: Amount) -> float:
    if amount.low == -math.inf:
        return math.nextafter(amount.high, amount.low)
    if amount.high == math.inf:
        return math.nextafter(amount.low, amount.high)
    return (amount.low + amount.high) / 2


def holds(span: Range, height: float) -> bool:
    """Whether a number or a rank lies in a range."""
    return span.low < height < span.high if span.strict else span.low <= height <= span.high
