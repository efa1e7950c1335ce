"""Turning levels and ranges of an ordered or number attribute into constraints."""

import math

import numpy as np

from advisor.catalog import Column, Measure, NumberColumn, Rows, Value
from advisor.catalog.kinds import plain_number
from advisor.language.understanding.lexicon.senses import Direction, Grade, Level, Range, Values
from advisor.language.understanding.readings.ranges import holds
from advisor.moves import Constraint

_SHARES = {
    Grade.LOW: (None, 0.15),
    Grade.MIDDLE: (1 / 3, 2 / 3),
    Grade.HIGH: (0.85, None),
    Grade.TOP: (0.95, None),
}
_STRAY_ZEROS_BELOW = 0.05  # of the items
_NEVER_ZERO = (Measure.MONEY, Measure.DURATION, Measure.LENGTH, Measure.MASS, Measure.RATING)


def steps_range(column: Column, grade: Grade) -> Range:
    """The low, middle, high or top steps of a scale that has few."""
    steps = _steps(column)
    last = len(steps) - 1
    low, high = {
        Grade.LOW: (0, (last - 2) // 2 if last > 3 else 0),
        Grade.MIDDLE: (min(1, last // 2), last // 2),
        Grade.HIGH: (min(last // 2 + 1, last), last),
        Grade.TOP: (last, last),
    }[grade]
    ends = steps[low] if low else -math.inf, steps[high] if high < last else math.inf
    return Range(column.attribute.name, *ends)


def share_range(column: Column, grade: Grade, rows: Rows) -> Range | None:
    """The low, middle, high or top part of some rows: a cheap coat is cheap among coats."""
    heights, floor = column.heights(rows), real_floor(column)
    heights = heights[heights >= floor]
    if not len(heights):
        return None
    low_share, high_share = _SHARES[grade]
    low = floor if low_share is None else np.quantile(heights, low_share, method="higher")
    high = math.inf if high_share is None else np.quantile(heights, high_share, method="lower")
    if high == math.inf and low == heights.min() < heights.max():  # most have none of it
        low = heights[heights > low].min()
    return Range(column.attribute.name, float(low), float(max(low, high)))


def real_floor(column: Column) -> float:
    """The lowest number that is no stand-in for a blank, as a few zeros among prices are."""
    meaning = column.attribute.meaning
    if not isinstance(column, NumberColumn) or column.distinct[0] != 0 or len(column.distinct) < 2:
        return -math.inf
    is_stray = (column.numbers == 0).mean() < _STRAY_ZEROS_BELOW
    cannot_be_zero = meaning.measure in _NEVER_ZERO or meaning.topic == "difficulty"
    return float(column.distinct[1]) if is_stray and cannot_be_zero else -math.inf


def half_range(column: Column, direction: Direction) -> Range:
    """What "cheaper" means on a scale of few steps, with nothing to compare to: the lower half."""
    steps = _steps(column)
    name, middle = column.attribute.name, (steps[0] + steps[-1]) / 2
    return (
        Range(name, low=middle, strict=True)
        if direction == "more"
        else Range(name, high=middle, strict=True)
    )


def refusal_of(level: Level) -> Level:
    """Not to want what is dear is to want what is cheap."""
    return Level(level.attribute, Grade.HIGH if level.grade is Grade.LOW else Grade.LOW)


def as_constraint(column: Column, wish: Values | Range, *, refused: bool = False) -> Constraint:
    """The constraint that asks for values or a range, or that refuses them."""
    name = wish.attribute
    if isinstance(wish, Values):
        values = (
            _and_beyond(column, tuple(dict.fromkeys(wish.values + wish.wider)))
            if refused
            else wish.values
        )
    elif not isinstance(column, NumberColumn):
        ranks = zip(column.values, column.attribute.ranks, strict=True)
        values = tuple(value for value, rank in ranks if holds(wish, rank))
    elif wish.low == wish.high:
        values = (plain_number(wish.low),)
    elif refused and math.isfinite(wish.low) and math.isfinite(wish.high):
        values = tuple(plain_number(n) for n in column.distinct.tolist() if holds(wish, n))
    else:
        span = _outside(wish) if refused else wish
        return Constraint(
            name,
            min=_end(column, span.low, 1, span.strict),
            max=_end(column, span.high, -1, span.strict),
        )
    return Constraint(name, none_of=values) if refused else Constraint(name, any_of=values)


def _outside(span: Range) -> Range:
    if math.isinf(span.low):
        return Range(span.attribute, low=span.high, strict=not span.strict)
    return Range(span.attribute, high=span.low, strict=not span.strict)


def _and_beyond(column: Column, refused: tuple[Value, ...]) -> tuple[Value, ...]:
    """Whoever refuses "expensive" refuses "very expensive" too."""
    if not (column.is_graded and column.has_words):
        return refused
    ranks = column.attribute.ranks
    own, middle = [ranks[column.values.index(value)] for value in refused], ranks[-1] / 2
    return tuple(
        value
        for value, rank in zip(column.values, ranks, strict=True)
        if rank in own or rank > min(own) > middle or rank < max(own) < middle - 0.5
    )


def _end(column: NumberColumn, end: float, inward: int, strict: bool) -> float | None:
    """Bounds are inclusive, so a strict one that some item is exactly at moves in a little."""
    if math.isinf(end):
        return None
    if strict and end in column.distinct:
        whole = (d for d in range(10) if np.array_equal(column.distinct.round(d), column.distinct))
        decimals = next(whole, 10)
        end = round(end + inward * 10.0**-decimals, decimals)
    return plain_number(end)


def _steps(column: Column) -> list[float]:
    if isinstance(column, NumberColumn):
        return list(column.distinct.tolist())
    return sorted(set(column.attribute.ranks))
