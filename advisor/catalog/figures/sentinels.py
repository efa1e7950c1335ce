"""Numbers that stand for "unknown": -1, 9999, and 0 for a year."""

from typing import NamedTuple

import numpy as np

from advisor.catalog.arrays import Floats
from advisor.catalog.figures.units import is_money
from advisor.catalog.shipped import word_list

_NINES = {10.0**digits - 1 for digits in range(3, 12)}
_MANY = 10  # distinct numbers, enough to show that none is negative


class _Column(NamedTuple):
    topic: str
    unit: str
    is_signed: bool


def sentinels_among(numbers: Floats, label: str, topic: str, unit: str) -> list[float]:
    """Those of a column's numbers, one for each row, that the rest show cannot be real.

    >>> sentinels_among(np.array([10, -1, 45]), "cook time", "duration", "")
    [-1.0]
    >>> sentinels_among(np.array([10, -1, 45]), "low temperature", "", "")
    []
    """
    is_signed = "°" in unit or not set(label.split()).isdisjoint(word_list("figures")["signed"])
    column = _Column(topic, unit, is_signed)
    known = np.sort(numbers[~np.isnan(numbers)])
    rest = known[np.diff(known, prepend=-np.inf) > 0]
    zeros = int(np.count_nonzero(known == 0))
    found = []
    for end, is_sentinel in ((0, _is_far_below), (0, _is_lone_negative), (-1, _is_far_above)):
        if len(rest) > 2 and is_sentinel(rest[end], others := np.delete(rest, end), column):
            found.append(float(rest[end]))
            rest = others
    if zeros and len(rest) > 2 and _is_off_the_scale(rest[rest != 0], zeros, topic):
        found.append(0.0)
    return found


def _is_far_below(number: float, rest: Floats, column: _Column) -> bool:
    """-999 is no temperature either."""
    reach = max(-rest[0], rest[-1] if column.is_signed else 0)
    return -number in {99, *_NINES} and -number > 2 * reach


def _is_lone_negative(number: float, rest: Floats, column: _Column) -> bool:
    """Among -1, 0, 1 and 2 it may be real, unless the column measures what cannot be negative."""
    if number not in (-1, -9) or rest[0] < 0 or column.is_signed:
        return False
    is_measure = bool(column.unit) or column.topic not in ("", "rating")
    return bool(is_measure or rest[0] > 0 or (len(rest) >= _MANY and rest[-1] > _MANY))


def _is_far_above(number: float, rest: Floats, column: _Column) -> bool:
    """Real prices end in nines too, so one must stand out much more."""
    is_price = column.topic == "price" or is_money(column.unit)
    if column.topic == "year":
        return number in _NINES and number > rest[-1] > 1000
    return number in _NINES and number > rest[-1] * (100 if is_price else 10)


def _is_off_the_scale(rest: Floats, zeros: int, topic: str) -> bool:
    """Whether 0 is. Ratings of 0, 1, 2 and 3 start at 0; those of 0, 1, 1.5 and 2 start at 1."""
    match topic:
        case "year":
            return bool(rest[len(rest) // 2] > 1000)
        case "rank":
            return bool(zeros > 1 and rest[0] >= 1)
        case "rating":
            is_hotel_stars = rest[-1] <= 5 and rest[0] <= 2 and not (rest % 1).any()
            return bool(rest[0] >= 1 and rest[0] > np.diff(rest).min() and not is_hotel_stars)
    return False
