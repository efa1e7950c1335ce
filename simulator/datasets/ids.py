"""Conversion of user and item ids to positions in a sorted list."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from advisor.catalog.table import Cells
from advisor.catalog.table.values import without_exponent
from simulator.arrays import Ints

RawColumn = Cells | NDArray[Any]


def shared_ids(
    columns: Sequence[RawColumn], more: Iterable[str] = ()
) -> tuple[list[str], list[Ints]]:
    """Return the sorted ids of all the columns and `more`, and each column as positions in them.

    Ids that are numbers come first, in order of value.

    >>> ids, positions = shared_ids([np.array([10, 9]), np.array(["x", "10"])])
    >>> ids, [each.tolist() for each in positions]
    (['9', '10', 'x'], [[1, 0], [2, 1]])
    """
    others = set(more)
    arrays = [column for column in columns if not isinstance(column, Cells) and is_numbered(column)]
    if arrays and len(arrays) == len(columns) and not others:  # a million numbers need no text each
        used = np.zeros(max(array.max() for array in arrays) + 1, bool)
        for array in arrays:
            used[array] = True
        places = used.cumsum() - 1
        return list(map(str, np.flatnonzero(used).tolist())), [places[array] for array in arrays]
    cells = list(map(as_cells, columns))
    texts = [_without_zero_decimal(list(map(without_exponent, each.texts))) for each in cells]
    ids = sorted(
        others.union(*texts), key=lambda text: (len(text) if text.isdigit() else np.inf, text)
    )
    return ids, [positions_in(ids, own)[each.codes] for own, each in zip(texts, cells, strict=True)]


def positions_in(ids: Sequence[str], texts: Iterable[str]) -> Ints:
    """Return each text's position among the ids, or -1 if it is not one of them."""
    positions = dict(zip(ids, range(len(ids)), strict=True))
    return np.array([positions.get(text, -1) for text in texts], np.intp)


def is_numbered(column: NDArray[Any]) -> bool:
    """Return whether the ids are whole numbers small enough to index an array."""
    return column.dtype.kind in "iu" and 0 <= column.min() <= column.max() < 10 * len(column)


def as_cells(column: RawColumn) -> Cells:
    """Return a column as text. A missing value, such as NaN, becomes blank."""
    if isinstance(column, Cells):
        return column
    values, codes = np.unique(
        column.astype(str) if column.dtype == object else column, return_inverse=True
    )
    texts = map(str, values if values.dtype.kind == "M" else values.tolist())
    return Cells(
        ["" if text in ("nan", "None", "<NA>") else text for text in texts], codes.astype(np.int32)
    )


def _without_zero_decimal(texts: list[str]) -> list[str]:
    """Strip ".0" if every id ends in it, as whole numbers are often saved as floats."""
    return [text[:-2] for text in texts] if all(text.endswith(".0") for text in texts) else texts
