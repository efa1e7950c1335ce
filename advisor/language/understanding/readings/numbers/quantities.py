"""The grammar of a quantity: [bound] amount [to amount] [bound], whatever column it is about."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from advisor.catalog import Measure
from advisor.catalog.figures.units import Unit
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Degree
from advisor.language.understanding.lexicon.units import measure_of, unit_phrases
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.numerals import numeral_at, share_after_and
from advisor.language.understanding.tokens.word_classes import is_content

BOUNDS = (Cue.AT_MOST, Cue.BELOW, Cue.AT_LEAST, Cue.ABOVE)
OPENING_BOUNDS = (*BOUNDS, Cue.WITHIN, Cue.AROUND, Cue.EXACTLY, Cue.BETWEEN)
CLOSING_BOUNDS = (Cue.OR_LESS, Cue.OR_MORE, Cue.OR_BETTER, Cue.OR_WORSE)
YEARS = range(1500, 2100)
_LONGEST_UNIT = 3  # tokens


@dataclass(frozen=True)
class Quantity:
    """The tokens from `start` up to `end`, such as "between $15 and 30"."""

    start: int
    end: int
    low: float
    high: float
    units: tuple[Unit, ...] = ()  # that it may be in
    bound: Cue | None = None
    compared: tuple[str, ...] = ()  # the attributes of "cheaper than"


class _Amount(NamedTuple):
    number: float
    units: tuple[Unit, ...]
    end: int
    multiplier: float = 1
    closing: Cue | None = None  # between the number and its unit: "4 or more hours"


def quantity_at(utterance: Utterance, start: int) -> Quantity | None:
    """The quantity that starts here, if one does."""
    bound, at, compared = _opening(utterance, start)
    if not (first := _amount_at(utterance, at)):
        return None
    last = _upper_end(utterance, first, is_between=bound is Cue.BETWEEN) or first
    # In "20 to 30k", the multiplier is of both.
    is_shared = first.multiplier == 1 and first.number * last.multiplier <= last.number
    low = first.number * (last.multiplier if is_shared else 1)
    if first.units and last.units:
        low *= first.units[0].size / last.units[0].size
    closing, end = _closing(utterance, last.end)
    bound = closing or last.closing or bound
    units = last.units or first.units
    return Quantity(
        start, end, min(low, last.number), max(low, last.number), units, bound, compared
    )


def with_closing_bound(utterance: Utterance, quantity: Quantity, end: int) -> Quantity:
    """The quantity stretched over a noun up to `end`, and any bound after it: "4 stars or more"."""
    closing, end = _closing(utterance, end)
    return replace(quantity, end=end, bound=closing or quantity.bound)


def _opening(utterance: Utterance, start: int) -> tuple[Cue | None, int, tuple[str, ...]]:
    degrees = [
        (sense, end)
        for first, end, sense in utterance.column_senses
        if first == start and isinstance(sense, Degree) and utterance[end].word == "than"
    ]
    if degrees:
        sense, end = degrees[0]
        compared = tuple(d.attribute for d, _ in degrees if d.direction == sense.direction)
        return Cue.ABOVE if sense.direction == "more" else Cue.BELOW, end + 1, compared
    bound, at = utterance.cue_from(start, *OPENING_BOUNDS)
    return bound, utterance.cue_from(at, Cue.AROUND)[1] if bound else at, ()


def _closing(utterance: Utterance, at: int) -> tuple[Cue | None, int]:
    """In "over $10 and under $50", "and under" opens the next quantity."""
    closing, end = utterance.cue_from(at, *CLOSING_BOUNDS)
    if utterance[at].word == "ish" or (utterance[at].word, utterance[at + 1].word) == ("or", "so"):
        return utterance.cue_from(at, Cue.AROUND)
    opens_next = utterance.cue_until(end, *BOUNDS, Cue.AND) is not None and _amount_at(
        utterance, end
    )
    return (None, at) if opens_next else (closing, end)


def _upper_end(utterance: Utterance, first: _Amount, *, is_between: bool) -> _Amount | None:
    joiners = ("to", "or", "through", "till", "and") if is_between else ("to", "or", "through")
    last = _amount_at(utterance, first.end + 1) if utterance[first.end].word in joiners else None
    families = [{unit.family for unit in amount.units} for amount in (first, last) if amount]
    return last if last and (not all(families) or families[0] & families[1]) else None


def _amount_at(utterance: Utterance, start: int) -> _Amount | None:
    """[currency] number [unit], or "an hour"."""
    units, at = _units_at(utterance, start)
    if not (units := tuple(unit for unit in units if measure_of(unit) is Measure.MONEY)):
        at = start
    if utterance[start].word in ("a", "an"):
        own, end = _units_at(utterance, start + 1)
        if own and utterance[start + 1].word in ("hour", "mile", "kilo", "litre", "liter", "year"):
            return _with_smaller_parts(utterance, _Amount(1, own, end))
    if at >= len(utterance) or not (numeral := numeral_at(utterance.tokens, at)):
        return None
    amount = _Amount(numeral.number, units, numeral.end, numeral.multiplier)
    if units and utterance[numeral.end].word == "m":  # $2m
        return _Amount(numeral.number * 1e6, units, numeral.end + 1, 1e6)
    closing, at = None, numeral.end
    if not _units_at(utterance, at)[0]:
        closing, at = utterance.cue_from(at, *CLOSING_BOUNDS)
    own, end = _units_at(utterance, at)
    opens_next = not utterance[at].word.isalpha() and utterance[end].number is not None
    if not own or opens_next or (units and measure_of(own[0]) is not Measure.MONEY):
        return amount
    return _with_smaller_parts(
        utterance, amount._replace(units=units or own, end=end, closing=closing)
    )


def _with_smaller_parts(utterance: Utterance, amount: _Amount) -> _Amount:
    """The amount with its tail: "an hour and a half", "1 hour 30 minutes"."""
    share, length = share_after_and([token.word for token in utterance.tokens[amount.end :][:4]])
    if share:
        return amount._replace(number=amount.number + share, end=amount.end + length)
    unit, at = amount.units[0], amount.end + (utterance[amount.end].word == "and")
    rest = _amount_at(utterance, at) if unit.family == "time" else None
    if rest and rest.units and rest.units[0].family == "time" and rest.units[0].size < unit.size:
        return rest._replace(number=amount.number * unit.size / rest.units[0].size + rest.number)
    return amount


def _units_at(utterance: Utterance, start: int) -> tuple[tuple[Unit, ...], int]:
    for end in range(start + _LONGEST_UNIT, start, -1):
        if end <= len(utterance) and (units := unit_phrases()[tuple(utterance.stems[start:end])]):
            return tuple(units), end
    return (), start


def counts_something_else(utterance: Utterance, quantity: Quantity) -> bool:
    """Whether a noun that the catalog does not know follows: "3 coffees", "12 hour shifts"."""
    following = utterance[quantity.end]
    is_a_year = utterance[quantity.start - 1].word == "a" or following.is_capitalised
    if is_a_year and quantity.low in YEARS:  # "a 2017 Pulsar"
        return False
    if not is_content(following) or following.number is not None or following.word.endswith("ly"):
        return False
    spans = ((start, end) for start, end, _ in utterance.column_senses)
    is_known = any(start == quantity.end for start, _ in (*spans, *utterance.cues))
    if quantity.units:
        return not (is_known or quantity.bound or utterance.is_request(quantity.start))
    return not is_known and not (quantity.bound and utterance.lexicon.values.find(following.text))
