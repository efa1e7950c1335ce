"""Levels such as "cheap" or "top rated", as ranges of an ordered or number attribute."""

import decimal
import math

import numpy as np

from advisor.catalog import Column, Measure, NumberColumn, Rows
from advisor.language.understanding.lexicon.senses import Direction, Grade, Level, Range

_QUANTILES = {  # None leaves that end open
    Grade.LOW: (None, 0.15),
    Grade.MIDDLE: (1 / 3, 2 / 3),
    Grade.HIGH: (0.85, None),
    Grade.TOP: (0.95, None),
}
_SIGNIFICANT_DIGITS = 3
_FALSE_ZEROS_BELOW = 0.05  # of the items
_NEVER_ZERO = (Measure.MONEY, Measure.DURATION, Measure.LENGTH, Measure.MASS, Measure.RATING)


def range_by_steps(column: Column, grade: Grade) -> Range:
    """Return the low, middle, high or top steps of a scale that has few."""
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


def range_by_quantiles(column: Column, grade: Grade, rows: Rows) -> Range | None:
    """Return the low, middle, high or top part of some rows: a cheap coat is cheap among coats."""
    heights, floor = column.heights(rows), lowest_real_value(column)
    heights = heights[heights >= floor]
    if not len(heights):
        return None
    low_share, high_share = _QUANTILES[grade]
    low = floor if low_share is None else np.quantile(heights, low_share, method="higher")
    high = math.inf if high_share is None else np.quantile(heights, high_share, method="lower")
    if high == math.inf and low == heights.min() < heights.max():  # most have none of it
        low = heights[heights > low].min()
    ends = _shorten(low, decimal.ROUND_FLOOR), _shorten(max(low, high), decimal.ROUND_CEILING)
    return Range(column.attribute.name, *ends)


def _shorten(number: float, rounding: str) -> float:
    """Round a number such as 75.8952, since a reply quotes it. Prices and years stay exact."""
    if round(number, 2) == number:
        return float(number)
    digits = max(_SIGNIFICANT_DIGITS, len(str(int(abs(number)))))
    return float(decimal.Context(digits, rounding).create_decimal(str(number)))


def half_of_scale(column: Column, direction: Direction) -> Range:
    """Return the upper or lower half of a scale of few steps."""
    steps = _steps(column)
    middle = (steps[0] + steps[-1]) / 2
    if direction == "more":
        return Range(column.attribute.name, low=middle, strict=True)
    return Range(column.attribute.name, high=middle, strict=True)


def opposite_level(level: Level) -> Level:
    """Return the level that refusing one asks for: not to want "dear" is to want "cheap"."""
    return Level(level.attribute, Grade.HIGH if level.grade is Grade.LOW else Grade.LOW)


def lowest_real_value(column: Column) -> float:
    """Return the lowest number above zero, if a few zeros stand for blanks; else minus infinity."""
    meaning = column.attribute.meaning
    if not isinstance(column, NumberColumn) or column.distinct[0] != 0 or len(column.distinct) < 2:
        return -math.inf
    are_few = (column.numbers == 0).mean() < _FALSE_ZEROS_BELOW
    cannot_be_zero = meaning.measure in _NEVER_ZERO or meaning.topic == "difficulty"
    return float(column.distinct[1]) if are_few and cannot_be_zero else -math.inf


def _steps(column: Column) -> list[float]:
    if isinstance(column, NumberColumn):
        return list(column.distinct.tolist())
    return sorted(set(column.attribute.ranks))
