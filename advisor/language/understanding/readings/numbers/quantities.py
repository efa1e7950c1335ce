"""Parses quantities, whatever column they are about.

quantity = [opening bound] amount ["to" amount] [closing bound]
amount   = [currency] number [unit]
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from advisor.catalog import Measure
from advisor.catalog.quantities.units import Unit
from advisor.language.understanding.lexicon.cues import Cue, position_phrases
from advisor.language.understanding.lexicon.senses import Degree
from advisor.language.understanding.lexicon.units import measure_of, unit_phrases
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.numerals import fraction_after_and, numeral_at

BOUNDS = (Cue.AT_MOST, Cue.BELOW, Cue.AT_LEAST, Cue.ABOVE)
_OPENING_BOUNDS = (*BOUNDS, Cue.WITHIN, Cue.AROUND, Cue.EXACTLY, Cue.BETWEEN)
CLOSING_BOUNDS = (Cue.OR_LESS, Cue.OR_MORE, Cue.OR_BETTER, Cue.OR_WORSE)
YEARS = range(1500, 2100)
_UNITS_AFTER_AN_ARTICLE = ("hour", "mile", "kilo", "litre", "liter", "year")
_LONGEST_UNIT = 3  # tokens
_LONGEST_FRACTION = 4  # tokens
_MOST_BETWEEN_JOINED = 4  # tokens
_MOST_QUANTITIES = 40  # in an utterance
_MILLION = 1e6


@dataclass(frozen=True)
class Quantity:
    """A number or a range of numbers, with its span, unit and bound: "between $15 and 30"."""

    start: int
    end: int
    low: float
    high: float
    units: tuple[Unit, ...] = ()  # that it may be in: "pounds" are money or weight
    bound: Cue | None = None
    compared: tuple[str, ...] = ()  # the attributes of "cheaper than"


class _Amount(NamedTuple):
    number: float
    units: tuple[Unit, ...]
    end: int
    multiplier: float = 1  # that the number includes: 1000 for "30k"
    closing: Cue | None = None  # between the number and its unit: "4 or more hours"


def find_quantities(utterance: Utterance) -> list[Quantity]:
    """Return the quantities that are stated, from left to right, each as long as it can be."""
    quantities: list[Quantity] = []
    at = 0
    while at < len(utterance) and len(quantities) < _MOST_QUANTITIES:
        quantity = _quantity_at(utterance, at)
        at = quantity.end if quantity else at + 1
        if quantity is None or _is_pronoun(utterance, quantity):
            continue
        if quantities and _is_rate_of(quantities[-1], quantity, utterance):
            continue
        if quantities and _shares_bound(quantities[-1], quantity, utterance):
            quantity = replace(quantity, bound=quantities[-1].bound)
        if not _is_in_a_word(utterance, quantity):
            quantities.append(quantity)
    return quantities


def extend_quantity(utterance: Utterance, quantity: Quantity, end: int) -> Quantity:
    """Extend a quantity over a noun up to `end`, and over any bound after it: "4 stars or more"."""
    closing, end = _closing_bound(utterance, end)
    return replace(quantity, end=end, bound=closing or quantity.bound)


def _is_pronoun(utterance: Utterance, quantity: Quantity) -> bool:
    """Return whether a "one" stands for an item, as in "how long does the second one take?"."""
    before = utterance[quantity.start - 1].word
    if utterance[quantity.end - 1].word != "one" or len(utterance) == 1 or before == "for":
        return False
    if before in ("this", "that", "which") or not utterance.mentions_after(quantity.end):
        return True
    positions = position_phrases().matches(utterance.stems)
    return any(start < quantity.start < end for start, end, _ in positions)


def _is_rate_of(earlier: Quantity, quantity: Quantity, utterance: Utterance) -> bool:
    """Return True for the "a year" of "$900 a year", which is no length of time."""
    return earlier.end == quantity.start and utterance[quantity.start].word in ("a", "an")


def _shares_bound(earlier: Quantity, quantity: Quantity, utterance: Utterance) -> bool:
    """Return True for the second of "under 500 mg of sodium and 10 g of fat"."""
    is_joined = utterance[quantity.start - 1].word == "and"
    is_near = quantity.start - earlier.end <= _MOST_BETWEEN_JOINED
    families = {unit.family for unit in earlier.units}
    is_alike = any(unit.family in families for unit in quantity.units)
    return is_joined and is_near and is_alike and not quantity.bound


def _is_in_a_word(utterance: Utterance, quantity: Quantity) -> bool:
    """Return whether the digits are part of a word, such as "i7" or "5th"."""
    first, after = utterance[quantity.start], utterance[quantity.end]
    has_prefix = first.is_attached and utterance[quantity.start - 1].word.isalpha()
    has_suffix = after.is_attached and after.word in ("st", "nd", "rd", "th", "s")
    return has_prefix or has_suffix


def _quantity_at(utterance: Utterance, start: int) -> Quantity | None:
    opening, at, compared = _opening_bound(utterance, start)
    if not (first := _amount_at(utterance, at)):
        return None
    last = _second_amount(utterance, first, is_between=opening is Cue.BETWEEN) or first
    number = first.number
    if first.multiplier == 1 and number * last.multiplier <= last.number:
        number *= last.multiplier  # in "20 to 30k", the multiplier is of both
    if first.units and last.units:
        number *= first.units[0].size / last.units[0].size
    closing, end = _closing_bound(utterance, last.end)
    low, high = min(number, last.number), max(number, last.number)
    bound = closing or last.closing or opening
    return Quantity(start, end, low, high, last.units or first.units, bound, compared)


def _opening_bound(utterance: Utterance, start: int) -> tuple[Cue | None, int, tuple[str, ...]]:
    """Return the bound that starts here, its end, and the attributes if it is "cheaper than"."""
    comparisons = [
        (sense, end)
        for first, end, sense in utterance.column_senses
        if first == start and isinstance(sense, Degree) and utterance[end].word == "than"
    ]
    if comparisons:
        degree, end = comparisons[0]
        compared = tuple(d.attribute for d, _ in comparisons if d.direction == degree.direction)
        return Cue.ABOVE if degree.direction == "more" else Cue.BELOW, end + 1, compared
    bound, end = utterance.cue_from(start, *_OPENING_BOUNDS)
    if bound:
        _, end = utterance.cue_from(end, Cue.AROUND)  # "under about 20"
    return bound, end, ()


def _closing_bound(utterance: Utterance, start: int) -> tuple[Cue | None, int]:
    """Return the bound, such as "or less", that starts here, and its end; else None and `start`."""
    word, following = utterance[start].word, utterance[start + 1].word
    if word == "ish" or (word, following) == ("or", "so"):
        return utterance.cue_from(start, Cue.AROUND)
    if word == "on" and not following.isalnum():  # "from 2017 on"
        return Cue.OR_MORE, start + 1
    bound, end = utterance.cue_from(start, *CLOSING_BOUNDS)
    # In "over $10 and under $50", "and under" opens the next quantity.
    opens_next = utterance.follows_cue(end, *BOUNDS, Cue.AND) and _amount_at(utterance, end)
    return (None, start) if opens_next else (bound, end)


def _second_amount(utterance: Utterance, first: _Amount, *, is_between: bool) -> _Amount | None:
    """Return the other end of a range, if one follows in a unit of the same family."""
    joiners = ("to", "or", "through", "till", "and") if is_between else ("to", "or", "through")
    last = _amount_at(utterance, first.end + 1) if utterance[first.end].word in joiners else None
    if not (last and last.units and first.units):
        return last
    return last if any(a.family == b.family for a in first.units for b in last.units) else None


def _amount_at(utterance: Utterance, start: int) -> _Amount | None:
    is_article = utterance[start].word in ("a", "an")
    if is_article and utterance[start + 1].word in _UNITS_AFTER_AN_ARTICLE:
        units, end = _units_at(utterance, start + 1)
        if units:
            return _add_smaller_parts(utterance, _Amount(1, units, end))
    units, end = _units_at(utterance, start)
    currencies = tuple(unit for unit in units if measure_of(unit) is Measure.MONEY)
    at = end if currencies else start
    if at >= len(utterance) or not (numeral := numeral_at(utterance.tokens, at)):
        return None
    if currencies and utterance[numeral.end].word == "m":  # $2m
        return _Amount(numeral.number * _MILLION, currencies, numeral.end + 1, _MILLION)
    return _add_unit(
        utterance, _Amount(numeral.number, currencies, numeral.end, numeral.multiplier)
    )


def _add_unit(utterance: Utterance, amount: _Amount) -> _Amount:
    """Extend an amount over the unit after it, if there is one."""
    closing, at = None, amount.end
    units, end = _units_at(utterance, at)
    if not units:
        closing, at = utterance.cue_from(at, *CLOSING_BOUNDS)
        units, end = _units_at(utterance, at)
    is_sign_of_next = not utterance[at].word.isalpha() and utterance[end].number is not None
    if not units or is_sign_of_next:  # "20 $30"
        return amount
    if amount.units and measure_of(units[0]) is not Measure.MONEY:
        return amount
    extended = amount._replace(units=amount.units or units, end=end, closing=closing)
    return _add_smaller_parts(utterance, extended)


def _add_smaller_parts(utterance: Utterance, amount: _Amount) -> _Amount:
    """Extend an amount over its remainder: "an hour and a half", "1 hour 30 minutes"."""
    following = utterance.tokens[amount.end : amount.end + _LONGEST_FRACTION]
    fraction, length = fraction_after_and([token.word for token in following])
    if fraction:
        return amount._replace(number=amount.number + fraction, end=amount.end + length)
    unit, at = amount.units[0], utterance.skip(amount.end, "and")
    rest = _amount_at(utterance, at) if unit.family == "time" else None
    if rest and rest.units and rest.units[0].family == "time" and rest.units[0].size < unit.size:
        return rest._replace(number=amount.number * unit.size / rest.units[0].size + rest.number)
    return amount


def _units_at(utterance: Utterance, start: int) -> tuple[tuple[Unit, ...], int]:
    """Return the units that the longest unit's name starting here can mean, and its end."""
    for end in range(min(start + _LONGEST_UNIT, len(utterance)), start, -1):
        if units := unit_phrases()[tuple(utterance.stems[start:end])]:
            return tuple(units), end
    return (), start
