"""Whether a quantity could be about a column: by its unit, and by the column's range."""

from typing import NamedTuple

from advisor.catalog import Attribute, Measure, NumberColumn
from advisor.catalog.figures.units import Unit, unit_named
from advisor.language.understanding.lexicon.senses import Range, Values
from advisor.language.understanding.lexicon.units import PEOPLE, Amount, measure_of
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.numbers.quantities import YEARS, Quantity
from advisor.language.understanding.readings.ranges import range_of, values_within, wholly
from advisor.language.understanding.readings.reading import holding
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.tokenizer import stem

_LARGEST_PARTY = 30
_SIZES = (Measure.LENGTH, Measure.AREA, Measure.VOLUME)
_FAR = 3  # times beyond a column's range
_MOST_PRICE_LEVELS = 5


class Fitting(NamedTuple):
    """What a quantity would ask of a column, and how well it fits there."""

    sense: Range | Values
    evidence: tuple[Evidence, ...]
    end: int = 0  # if it takes in a further word
    better: tuple[Range, ...] = ()  # what would fit better still


def fit_numbers(quantity: Quantity, column: NumberColumn, *, is_named: bool) -> Fitting | None:
    """None if the units rule the column out."""
    if not len(column.distinct) or not (conversion := _conversion(quantity, column, is_named)):
        return None
    factor, by_unit = conversion
    low, high = (
        float(f"{n * factor:.4g}") if factor != 1 else n for n in (quantity.low, quantity.high)
    )
    meaning = column.attribute.meaning
    is_year = not quantity.units and low in YEARS and high in YEARS
    evidence = by_unit + _range_evidence(low, high, column, quantity, is_named)
    evidence += holding({Evidence.LIKE_A_YEAR: is_year and meaning.measure is Measure.YEAR})
    if meaning.measure is Measure.YEAR and not is_year and not by_unit and not is_named:
        return None
    span = range_of(column, low, high, quantity.bound)
    return Fitting(span, evidence, better=wholly(span, column.attribute))


def _conversion(
    quantity: Quantity, column: NumberColumn, is_named: bool
) -> tuple[float, tuple[Evidence, ...]] | None:
    """What to multiply by, to get the column's unit."""
    if not quantity.units:
        return 1, ()
    attribute = column.attribute
    own, measure = unit_named(attribute.unit) if attribute.unit else None, attribute.meaning.measure
    for unit in quantity.units:
        if unit == PEOPLE and measure is Measure.VOTES and quantity.low > _LARGEST_PARTY:
            return 1, (Evidence.MEASURE_FITS,)
        is_a_size = (
            measure is None and attribute.meaning.topic == "size" and measure_of(unit) in _SIZES
        )
        is_same_measure = is_a_size or measure_of(unit) is measure is not None
        if (
            own
            and own.family == unit.family
            and (measure is None or measure_of(unit) in (measure, None))
        ):
            return unit.size / own.size, (Evidence.UNIT_FITS,)
        if is_same_measure and (not own or (not unit.is_physical and measure is not Measure.MONEY)):
            is_level = (
                measure is Measure.MONEY
                and column.distinct[-1] <= _MOST_PRICE_LEVELS
                and len(column.distinct) <= _MOST_PRICE_LEVELS
                and quantity.high > 2 * _MOST_PRICE_LEVELS
            )
            return (
                None
                if is_level
                else (_likeliest_factor(quantity, unit, column), (Evidence.MEASURE_FITS,))
            )
    return (1, ()) if is_named and not own and _could_have_any_unit(attribute) else None


def _could_have_any_unit(attribute: Attribute) -> bool:
    return attribute.meaning.measure not in (
        Measure.MONEY,
        Measure.YEAR,
        Measure.PEOPLE,
        Measure.RATING,
    )


def _likeliest_factor(quantity: Quantity, unit: Unit, column: NumberColumn) -> float:
    """A column with no unit is in the user's, unless only metres or grams make sense of it."""
    low, high = column.usual_range
    fits = [factor for factor in (1, unit.size) if low <= quantity.high * factor <= high]
    return fits[0] if fits else 1


def _range_evidence(
    low: float,
    high: float,
    column: NumberColumn,
    quantity: Quantity,
    is_named: bool,
) -> tuple[Evidence, ...]:
    least, most = column.distinct[0], column.distinct[-1]
    is_inside = low <= most and high >= least
    is_far = low > _FAR * abs(most) or (least > 0 and high * _FAR < least)
    has_an_end = column.attribute.meaning.measure is Measure.RATING
    is_meant = (is_named and not has_an_end) or (quantity.bound and quantity.units)
    typical = column.usual_range
    return holding(
        {
            Evidence.IN_RANGE: is_inside,
            Evidence.TYPICAL: is_inside and typical[0] <= high and low <= typical[1],
            Evidence.OUT_OF_RANGE: not is_inside,
            Evidence.FAR_OUT_OF_RANGE: is_far and not is_meant,
        }
    )


def fit_amounts(
    quantity: Quantity, name: str, utterance: Utterance, *, is_named: bool
) -> Fitting | None:
    """For a column of bands such as "$15-$30", or of words with numbers in them: "256GB SSD"."""
    amounts, end = utterance.lexicon.amounts[name], quantity.end
    meaning = utterance.lexicon.meaning(name)
    units = quantity.units
    if not units and (own := unit_named(utterance[end].word)) in {a.unit for a in amounts}:
        units, end = (own,), end + 1  # a unit that only this catalog has: "5000 mAh"
    converted = _converted(amounts, units)
    is_bands = utterance.catalog.columns[name].is_graded
    is_money = Measure.MONEY in map(measure_of, units) and meaning.measure is Measure.MONEY
    if not converted and (is_named or is_money or (is_bands and not units)):
        converted = [amount for amount in amounts if not (units and amount.unit)]
        units = units if is_money else ()
    at = end + (utterance[end].word == "of")
    of_noun = [a for a in converted if a.noun and stem(a.noun) == utterance[at].stem]
    converted, end = (of_noun, at + 1) if of_noun else (converted, end)
    values = values_within(name, converted, quantity.low, quantity.high, quantity.bound, meaning)
    if not values.values:
        return None
    evidence = {
        Evidence.UNIT_FITS: units,
        Evidence.NAMED_BESIDE: of_noun,
        Evidence.IN_RANGE: True,
        Evidence.INSIDE_VALUES: not is_bands,
    }
    return Fitting(values, holding(evidence), end)


def _converted(amounts: list[Amount], units: tuple[Unit, ...]) -> list[Amount]:
    """The amounts that convert to one of the units, in that unit."""
    return [
        amount._replace(low=amount.low * factor, high=amount.high * factor)
        for unit in units
        for amount in amounts
        if amount.unit
        and amount.unit.family == unit.family
        and (factor := amount.unit.size / unit.size)
    ]
