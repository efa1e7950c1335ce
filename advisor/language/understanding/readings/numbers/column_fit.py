"""Tests whether a quantity could be about a column, by its unit and by the column's numbers."""

from typing import NamedTuple

from advisor.catalog import Column, Meaning, Measure, NumberColumn
from advisor.catalog.quantities.units import Unit, unit_named
from advisor.catalog.semantics.headers import phrases_in
from advisor.language.understanding.lexicon.senses import Range, ValueSet
from advisor.language.understanding.lexicon.units import PEOPLE, YEARS_OLD, Amount, measure_of
from advisor.language.understanding.readings.evidence import Evidence, evidence_where
from advisor.language.understanding.readings.numbers.quantities import YEARS, Quantity
from advisor.language.understanding.readings.numbers.ranges import (
    intended_range,
    stricter_ranges,
    values_within,
)
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.tokenizer import stem

LARGEST_PARTY = 30  # people
_SIZE_MEASURES = (Measure.LENGTH, Measure.AREA, Measure.VOLUME)
_FIXED_UNIT_MEASURES = (Measure.MONEY, Measure.YEAR, Measure.PEOPLE, Measure.RATING)
_FAR_FACTOR = 3  # times beyond a column's range
_MOST_PRICE_LEVELS = 5
_METRIC_SIZES = {"length": (1, 0.01, 0.001), "mass": (1, 1000)}  # m, cm and mm; g and kg


class ColumnFit(NamedTuple):
    """The wish that a quantity would make about a column, and the evidence that it fits there."""

    sense: Range | ValueSet
    evidence: tuple[Evidence, ...]
    end: int = 0  # of the span, if the fit takes in further words
    preferred: tuple[Range, ...] = ()  # stricter ranges, whose items should come first


class _Conversion(NamedTuple):
    factor: float  # from the quantity's unit to the column's
    evidence: tuple[Evidence, ...] = ()

    def apply(self, number: float) -> float:
        """Convert a number, to four significant figures."""
        return number if self.factor == 1 else float(f"{number * self.factor:.4g}")


def fit_number_column(
    quantity: Quantity, column: NumberColumn, *, is_named: bool
) -> ColumnFit | None:
    """Fit a quantity to a column of numbers, or return None if its unit rules the column out.

    `is_named` says that the column's name stands beside the quantity.
    """
    conversion = _find_conversion(quantity, column, is_named) if len(column.distinct) else None
    if conversion is None:
        return None
    low, high = conversion.apply(quantity.low), conversion.apply(quantity.high)
    evidence = conversion.evidence + _range_evidence(low, high, column, quantity, is_named)
    if column.attribute.meaning.measure is Measure.YEAR:
        if not quantity.units and low in YEARS and high in YEARS:
            evidence += (Evidence.LIKE_A_YEAR,)
        elif not (conversion.evidence or is_named):
            return None
    wanted = intended_range(column, low, high, quantity.bound)
    return ColumnFit(wanted, evidence, preferred=stricter_ranges(wanted, column.attribute))


def _find_conversion(
    quantity: Quantity, column: NumberColumn, is_named: bool
) -> _Conversion | None:
    if not quantity.units:
        return _Conversion(1)
    meaning = column.attribute.meaning
    own = unit_named(column.attribute.unit) if column.attribute.unit else None
    for unit in quantity.units:
        if unit == PEOPLE and meaning.measure is Measure.VOTES and quantity.low > LARGEST_PARTY:
            return _Conversion(1, (Evidence.MEASURE_FITS,))
        if own and _converts_exactly(unit, own, meaning):
            return _Conversion(unit.size / own.size, (Evidence.UNIT_FITS,))
        if _measures_the_same(unit, own, meaning):
            if _is_amount_for_price_levels(quantity, column):
                return None
            return _Conversion(_likeliest_factor(quantity, unit, column), (Evidence.MEASURE_FITS,))
    takes_any_unit = not own and meaning.measure not in _FIXED_UNIT_MEASURES
    return _Conversion(1) if is_named and takes_any_unit else None


def _converts_exactly(unit: Unit, own: Unit, meaning: Meaning) -> bool:
    measures_agree = meaning.measure is None or measure_of(unit) in (meaning.measure, None)
    return unit.family == own.family and measures_agree


def _measures_the_same(unit: Unit, own: Unit | None, meaning: Meaning) -> bool:
    """Return whether a unit measures what a column does, and does not clash with its own unit."""
    if own and (unit.is_physical or meaning.measure is Measure.MONEY):
        return False
    if meaning.measure is None:
        return meaning.topic == "size" and measure_of(unit) in _SIZE_MEASURES
    return measure_of(unit) is meaning.measure


def _is_amount_for_price_levels(quantity: Quantity, column: NumberColumn) -> bool:
    """Return whether a sum such as $30 is set against prices that are only levels from 1 to 5."""
    is_money = column.attribute.meaning.measure is Measure.MONEY
    has_levels = max(len(column.distinct), column.distinct[-1]) <= _MOST_PRICE_LEVELS
    return is_money and has_levels and quantity.high > 2 * _MOST_PRICE_LEVELS


def _likeliest_factor(quantity: Quantity, unit: Unit, column: NumberColumn) -> float:
    """Take a column with no unit to be in the user's, unless only a metric one makes sense."""
    low, high = column.usual_range
    factors = (1, *(unit.size / size for size in _METRIC_SIZES.get(unit.family, (1,))))
    return next((f for f in factors if low <= quantity.high * f <= high), 1)


def _range_evidence(
    low: float, high: float, column: NumberColumn, quantity: Quantity, is_named: bool
) -> tuple[Evidence, ...]:
    least, most = column.distinct[0], column.distinct[-1]
    usual_low, usual_high = column.usual_range
    is_inside = low <= most and high >= least
    is_far = low > _FAR_FACTOR * abs(most) or (least >= 0 and high * _FAR_FACTOR < least)
    is_open_ended = column.attribute.meaning.measure is not Measure.RATING
    is_deliberate = (is_named and is_open_ended) or (quantity.bound and quantity.units)
    return evidence_where(
        {
            Evidence.IN_RANGE: is_inside,
            Evidence.TYPICAL: is_inside and low <= usual_high and high >= usual_low,
            Evidence.BELOW_ZERO: low < 0 and least < 0,
            Evidence.OUT_OF_RANGE: not is_inside,
            Evidence.FAR_OUT_OF_RANGE: is_far and not is_deliberate,
        }
    )


def fit_worded_column(
    quantity: Quantity, name: str, utterance: Utterance, *, is_named: bool
) -> ColumnFit | None:
    """Fit a quantity to a column whose values have numbers in them: "$15-$30", "256GB SSD".

    Return None if no value meets the quantity.
    """
    amounts, meaning = utterance.lexicon.amounts[name], utterance.lexicon.meaning(name)
    units, end = quantity.units, quantity.end
    if not units and (own := unit_named(utterance[end].word)) in {a.unit for a in amounts}:
        units, end = (own,), end + 1  # a unit that only this catalog has: "5000 mAh"

    column = utterance.catalog.columns[name]
    comparable, unit_fits = _comparable_amounts(amounts, units, column, is_named=is_named)
    noun_at = utterance.skip(end, "of")  # "256GB of SSD"
    with_noun = [a for a in comparable if a.noun and stem(a.noun) == utterance[noun_at].stem]
    if with_noun:
        comparable, end = with_noun, noun_at + 1

    values = values_within(name, comparable, quantity.low, quantity.high, quantity.bound, meaning)
    evidence = {
        Evidence.UNIT_FITS: unit_fits,
        Evidence.NAMED_BESIDE: with_noun,
        Evidence.IN_RANGE: True,
        Evidence.INSIDE_VALUES: not column.is_graded,
    }
    return ColumnFit(values, evidence_where(evidence), end) if values.values else None


def _comparable_amounts(
    amounts: list[Amount], units: tuple[Unit, ...], column: Column, *, is_named: bool
) -> tuple[list[Amount], bool]:
    """Return the amounts that a number in some units can be compared with, and whether by unit."""
    if not units:
        return amounts if is_named or column.is_graded else [], False
    if converted := _convert_amounts(amounts, units):
        return converted, True
    holds_money = column.attribute.meaning.measure is Measure.MONEY
    is_money = holds_money and Measure.MONEY in map(measure_of, units)
    is_age = YEARS_OLD in units and "age" in phrases_in(column.attribute.label)
    unitless = [amount for amount in amounts if not amount.unit]
    return unitless if is_named or is_money or is_age else [], is_money or is_age


def _convert_amounts(amounts: list[Amount], units: tuple[Unit, ...]) -> list[Amount]:
    """Return the amounts that convert to one of the units, in that unit."""
    return [
        amount._replace(low=amount.low * factor, high=amount.high * factor)
        for unit in units
        for amount in amounts
        if amount.unit and amount.unit.family == unit.family
        if (factor := amount.unit.size / unit.size)
    ]
