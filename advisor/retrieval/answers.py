"""Likely answers to a question, given the items that are left."""

from functools import lru_cache

import numpy as np

from advisor.catalog import Column, Floats, Kind, NumberColumn, Rows, Value
from advisor.catalog.columns import plain_number
from advisor.catalog.topics import topic_of
from advisor.moves import Constraint

_ENOUGH_TO_JUDGE = 20_000
_FEW_NUMBERS = 4


def sample(rows: Rows, most: int = _ENOUGH_TO_JUDGE) -> Rows:
    """All the rows, or at most so many, evenly spread."""
    return rows if len(rows) <= most else rows[:: -(-len(rows) // most)]


def likely_codes(column: Column, rows: Rows, liking: Floats, most: int) -> list[int]:
    """The values that most matches have and the user likes most; ordered ones in their order."""
    if len(rows) < column.cells.shape[1]:
        rows = sample(rows)
    appeal = column.counts(rows) * liking
    codes: list[int] = (-appeal).argsort(kind="stable")[:most].tolist()
    codes = [code for code in codes if appeal.item(code)]
    return sorted(codes) if column.attribute.ranks else codes


# A frozen dataclass is slow to make, and each question needs several.
@lru_cache(maxsize=4096, typed=True)
def _wish_for_value(name: str, value: Value) -> Constraint:
    return Constraint(name, any_of=(value,))


def wish_for(column: Column, code: int) -> Constraint:
    """The constraint that asks for one value, or for one band of numbers."""
    name, value = column.attribute.name, column.values[code]
    if not isinstance(column, NumberColumn) or column.size == len(column.distinct):
        return _wish_for_value(name, value)
    beyond = column.distinct.searchsorted(column.lows[code + 1]) if code + 1 < column.size else 0
    return Constraint(
        name, min=plain_number(column.lows[code]), max=plain_number(column.distinct[beyond - 1])
    )


def likely_ranges(column: NumberColumn, rows: Rows) -> list[Constraint]:
    """Up to three ranges with round ends that share the matches about evenly, or a few numbers."""
    name = column.attribute.name
    numbers = column.heights(sample(rows))
    numbers = np.sort(numbers[~np.isnan(numbers)])
    distinct = np.unique(numbers)
    if len(distinct) <= _FEW_NUMBERS:
        return [Constraint(name, any_of=(plain_number(number),)) for number in distinct.tolist()]
    if topic_of(column.attribute.label, Kind.NUMBER).usual_bound == "min":
        floors = np.unique(
            numbers[[len(numbers) // 3, 2 * len(numbers) // 3, 9 * len(numbers) // 10]]
        )
        return [Constraint(name, min=plain_number(floor)) for floor in floors.tolist()]
    thirds = numbers[[len(numbers) // 3, 2 * len(numbers) // 3]]
    if thirds[0] == thirds[1]:
        thirds = distinct[[len(distinct) // 3, 2 * len(distinct) // 3]]
    low, high = (_rounded(third, thirds[1] - thirds[0]) for third in thirds.tolist())
    return [
        Constraint(name, max=low),
        Constraint(name, min=low, max=high),
        Constraint(name, min=high),
    ]


def _rounded(number: float, spread: float) -> float:
    return plain_number(round(number, -int(np.floor(np.log10(spread / 2)))))
