"""Numbers that stand for "unknown": -1, 9999, and 0 for a year."""

from typing import NamedTuple

import numpy as np

from advisor.catalog.arrays import Floats
from advisor.catalog.data_files import word_list
from advisor.catalog.quantities.units import is_money

_NINES = {10.0**digits - 1 for digits in range(3, 12)}
_MANY = 10  # distinct numbers, enough to show that none is negative


class _Context(NamedTuple):
    topic: str
    unit: str
    is_signed: bool


def find_sentinels(numbers: Floats, label: str, topic: str, unit: str) -> list[float]:
    """Return those of a column's numbers, given by row, that the rest show cannot be real.

    >>> find_sentinels(np.array([10, -1, 45]), "cook time", "duration", "")
    [-1.0]
    >>> find_sentinels(np.array([10, -1, 45]), "low temperature", "", "")
    []
    """
    is_signed = "°" in unit or not set(label.split()).isdisjoint(word_list("figures")["signed"])
    column = _Context(topic, unit, is_signed)
    known = np.sort(numbers[~np.isnan(numbers)])
    rest = known[np.diff(known, prepend=-np.inf) > 0]
    zeros = int(np.count_nonzero(known == 0))
    found = []
    for end, is_sentinel in ((0, _is_far_below), (0, _is_lone_negative), (-1, _is_far_above)):
        if len(rest) > 2 and is_sentinel(rest[end], others := np.delete(rest, end), column):
            found.append(float(rest[end]))
            rest = others
    if zeros and len(rest) > 2 and _is_zero_unknown(rest[rest != 0], zeros, topic):
        found.append(0.0)
    return found


def _is_far_below(number: float, rest: Floats, column: _Context) -> bool:
    """Return whether it is -99, -999 or the like, and far below the rest."""
    reach = max(-rest[0], rest[-1] if column.is_signed else 0)
    return -number in {99, *_NINES} and -number > 2 * reach


def _is_lone_negative(number: float, rest: Floats, column: _Context) -> bool:
    """Return whether it is a -1 or -9 that cannot be real, as it may be among 0, 1 and 2."""
    if number not in (-1, -9) or rest[0] < 0 or column.is_signed:
        return False
    is_measure = bool(column.unit) or column.topic not in ("", "rating")
    return bool(is_measure or rest[0] > 0 or (len(rest) >= _MANY and rest[-1] > _MANY))


def _is_far_above(number: float, rest: Floats, column: _Context) -> bool:
    """Return whether it is all nines, and far above the rest. A price must stand out more."""
    is_price = column.topic == "price" or is_money(column.unit)
    if column.topic == "year":
        return number in _NINES and number > rest[-1] > 1000
    return number in _NINES and number > rest[-1] * (100 if is_price else 10)


def _is_zero_unknown(rest: Floats, zeros: int, topic: str) -> bool:
    """Return whether 0 lies off the topic's scale, and so stands for "unknown".

    Ratings of 0, 1, 2 and 3 start at 0; those of 0, 1, 1.5 and 2 start at 1.
    """
    match topic:
        case "year":
            return bool(rest[len(rest) // 2] > 1000)
        case "rank":
            return bool(zeros > 1 and rest[0] >= 1)
        case "rating":
            is_hotel_stars = rest[-1] <= 5 and rest[0] <= 2 and not (rest % 1).any()
            return bool(rest[0] >= 1 and rest[0] > np.diff(rest).min() and not is_hotel_stars)
    return False
