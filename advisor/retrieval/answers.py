"""Likely answers to a question, given the items that are left."""

from math import ceil

import numpy as np

from advisor.catalog import Column, Floats, Rows
from advisor.moves import Constraint

_ENOUGH_TO_JUDGE = 20_000


def sample_rows(rows: Rows, most: int = _ENOUGH_TO_JUDGE) -> Rows:
    """Return the rows, thinned evenly if there are more than `most`."""
    return rows if len(rows) <= most else rows[:: ceil(len(rows) / most)]


def likely_wishes(column: Column, rows: Rows, liking: Floats, most: int) -> list[Constraint]:
    """Return up to `most` constraints that many rows meet, and that the user is likely to want."""
    has_totals = len(rows) == column.cells.shape[1] and not column.is_numeric
    answers = column.likely_answers(rows if has_totals else sample_rows(rows), liking, most)
    return [Constraint.from_selection(column.attribute.name, answer) for answer in answers]


def entropy(column: Column, rows: Rows) -> float:
    """Return how many bits an answer about the column tells of which row is meant."""
    counts = column.counts(sample_rows(rows))
    shares = counts[counts > 0] / max(counts.sum(), 1)
    return float(-(shares * np.log2(shares)).sum())


def wish_for(column: Column, code: int) -> Constraint:
    """Return the constraint that asks for one value, or for one band of numbers."""
    return Constraint.from_selection(column.attribute.name, column.selection_of(code))
