"""Turns numbers and a bound into the range that they ask of a column, given what it means."""

import math
from dataclasses import replace

import numpy as np

from advisor.catalog import Attribute, Column, Meaning, Measure, NumberColumn
from advisor.catalog.kinds.number import MOST_BANDS
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Range, ValueSet
from advisor.language.understanding.lexicon.units import Amount

CEILINGS = (Cue.AT_MOST, Cue.BELOW, Cue.WITHIN, Cue.OR_LESS)
_FLOORS = (Cue.AT_LEAST, Cue.ABOVE, Cue.OR_MORE)
_ONE_SIDED = (*CEILINGS, *_FLOORS)
_MEANT_EXACTLY = (Measure.DATA, Measure.COUNT, Measure.YEAR, Measure.PEOPLE, Measure.AGE)
_LEEWAY = 0.2  # of "about 20"
_FEW_LEVELS = 5
_COMMON_NUMBER_ABOVE = 0.02  # of the items have it


def has_few_levels(column: Column) -> bool:
    """Return whether a scale has steps, such as $ to $$$$ or 1 to 5, as against amounts."""
    return not isinstance(column, NumberColumn) or len(column.distinct) <= _FEW_LEVELS


def is_in_range(wanted: Range, number: float) -> bool:
    """Return whether a number or a rank lies in a range."""
    if wanted.strict:
        return wanted.low < number < wanted.high
    return wanted.low <= number <= wanted.high


def apply_bound(stated: Range, bound: Cue | None, meaning: Meaning) -> Range:
    """Open a range at one end, as a bound such as "at least" or "or better" says."""
    if bound in (Cue.OR_BETTER, Cue.OR_WORSE):
        is_upwards = (bound is Cue.OR_BETTER) == (meaning.better != "less")
        bound = Cue.OR_MORE if is_upwards else Cue.OR_LESS
    if bound in CEILINGS:
        return Range(stated.attribute, high=stated.high, strict=bound is Cue.BELOW)
    if bound in _FLOORS:
        return Range(stated.attribute, low=stated.low, strict=bound is Cue.ABOVE)
    return stated


def intended_range(column: NumberColumn, low: float, high: float, bound: Cue | None) -> Range:
    """Return the range of a number column that is meant, which is seldom one exact number."""
    name, meaning = column.attribute.name, column.attribute.meaning
    if meaning.limit and (meaning.pair or bound not in (*_ONE_SIDED, Cue.EXACTLY)):
        return _range_of_limit(name, meaning, low, high, bound)
    if low == high:
        bound = bound or _default_bound(column, low)
        low, high = _widen_number(column, low, bound)
    return apply_bound(Range(name, low, max(low, high)), bound, meaning)


def _range_of_limit(
    name: str, meaning: Meaning, low: float, high: float, bound: Cue | None
) -> Range:
    """Return the range for a column that is an item's own minimum or maximum.

    A game suits four players if its minimum is at most 4, and its maximum at least 4.
    """
    is_minimum = meaning.limit == "min"
    minimum, maximum = (name, meaning.pair) if is_minimum else (meaning.pair, name)
    if bound in _ONE_SIDED and meaning.measure is Measure.PEOPLE:
        return Range(maximum, low=high, strict=bound is Cue.ABOVE)
    if bound in _ONE_SIDED:
        bounded = minimum if bound in CEILINGS else maximum
        return apply_bound(Range(bounded, low, high), bound, meaning)
    of_minimum, of_maximum = Range(minimum, high=low), Range(maximum, low=high)
    own, partner = (of_minimum, of_maximum) if is_minimum else (of_maximum, of_minimum)
    return replace(own, partner=partner if meaning.pair else None)


def stricter_ranges(wanted: Range, attribute: Attribute) -> tuple[Range, ...]:
    """Return the same range for the other column of a minimum and maximum, if there is one.

    Breeds of 8 to 12 kg can be under 10 kg, but those that always are should come first.
    """
    meaning = attribute.meaning
    if not meaning.pair or wanted.partner or meaning.measure is Measure.PEOPLE:
        return ()
    other = meaning.pair if wanted.attribute == attribute.name else attribute.name
    return (replace(wanted, attribute=other),)


def _default_bound(column: NumberColumn, number: float) -> Cue | None:
    """Return the bound that a bare number implies: a price is a ceiling, and a rating a floor."""
    meaning = column.attribute.meaning
    if meaning.measure in _MEANT_EXACTLY:
        return None
    has_few_numbers = len(column.distinct) <= MOST_BANDS
    if has_few_numbers and (number in column.distinct or meaning.better != "less"):
        return None
    if meaning.better == "less" or meaning.measure is Measure.DURATION:
        return Cue.AT_MOST
    if meaning.better == "more":
        return Cue.AT_LEAST
    is_common = (np.floor(column.numbers) == np.floor(number)).mean() > _COMMON_NUMBER_ABOVE
    return None if is_common else Cue.AROUND


def _widen_number(column: NumberColumn, number: float, bound: Cue | None) -> tuple[float, float]:
    if bound is Cue.AROUND and len(column.distinct) > MOST_BANDS:
        return _around(number, column.numbers)
    is_length = column.attribute.meaning.measure is Measure.LENGTH
    if bound is None and is_length and number % 1 == 0:  # "13 inches" takes in 13.3
        return number, max(column.distinct[column.distinct < number + 1], default=number)
    return number, number


def _around(number: float, numbers: np.ndarray) -> tuple[float, float]:
    """Return a fifth either way, or less where the column's numbers lie close together."""
    first, last = np.nanquantile(numbers, [0.1, 0.9])
    leeway = _LEEWAY * min(abs(number), last - first or math.inf)
    decimals = 1 - math.floor(math.log10(leeway or 1))
    return round(number - leeway, decimals), round(number + leeway, decimals)


def values_within(
    name: str, amounts: list[Amount], low: float, high: float, bound: Cue | None, meaning: Meaning
) -> ValueSet:
    """Return the values whose amounts lie mostly in a range, or else the bands that touch it."""
    if low == high and bound is Cue.AROUND and len({a.low for a in amounts}) > MOST_BANDS:
        low, high = _around(low, np.array([amount.low for amount in amounts]))
    wanted = apply_bound(Range(name, low, high), bound, meaning)
    is_one_number = wanted.low == wanted.high
    found = [
        amount
        for amount in amounts
        if is_in_range(wanted, _middle(amount))
        or (is_one_number and amount.low < low < amount.high)
    ]
    if not found:
        bands = (amount for amount in amounts if amount.low < amount.high)
        found = [band for band in bands if band.low <= wanted.high and wanted.low <= band.high]
    return ValueSet(name, tuple(dict.fromkeys(amount.value for amount in found)))


def _middle(amount: Amount) -> float:
    """Return the middle of a band, or a number just inside one that is open, such as "over $50"."""
    if amount.low == -math.inf:
        return math.nextafter(amount.high, amount.low)
    if amount.high == math.inf:
        return math.nextafter(amount.low, amount.high)
    return (amount.low + amount.high) / 2
