"""Sampling a column's values, so that inference takes no longer for a longer table."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from advisor.catalog.arrays import Rows
from advisor.catalog.attribute import Kind
from advisor.catalog.cells.text import is_blank, split_list
from advisor.catalog.quantities import read_in_unit
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Cells

SAMPLED_ROWS = 400
_COMMONEST = 20  # texts, among which any placeholder for a blank that matters will be


@dataclass(frozen=True)
class ColumnSample:
    """A column's values, from rows spread evenly over those that are filled."""

    values: list[str]  # a list's cell gives several
    numbers: list[float]
    filled: int  # rows of the whole column
    rows: int

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each value occurs, in lower case."""
        return Counter(map(str.casefold, self.values))

    @property
    def mean_length(self) -> float:
        """The mean length of a value, in characters."""
        return sum(map(len, self.values)) / max(len(self.values), 1)

    def share_of_commonest(self, how_many: int) -> float:
        """Return the share of the sample that its commonest values make up."""
        return sum(n for _, n in self.counts.most_common(how_many)) / max(len(self.values), 1)


def sample_column(cells: Cells, column: ColumnSchema) -> ColumnSample:
    """Sample a column's cells, and read them as its kind."""
    filled = np.flatnonzero(filled_counts(cells, column)[cells.codes])
    texts = [cells.texts[code] for code in cells.codes[filled[sampled_rows(len(filled))]].tolist()]
    values = [value for text in texts for value in split_list(text, column.separator)]
    numbers = _numbers(values, column) if column.is_numeric else []
    return ColumnSample(values, numbers, len(filled), len(cells.codes))


def filled_counts(cells: Cells, column: ColumnSchema) -> Rows:
    """Count the rows that have each text, with 0 for a blank."""
    counts = np.bincount(cells.codes, minlength=len(cells.texts))
    kind = Kind.CHOICE if column.kind is None or column.kind is Kind.TEXT else column.kind
    suspects = np.argsort(-counts, kind="stable")[:_COMMONEST].tolist()
    for code in suspects:
        if is_blank(cells.texts[code], kind) or cells.texts[code] in column.blank:
            counts[code] = 0
    return counts


def sampled_rows(count: int) -> list[int]:
    """Choose rows all over a column. Uneven steps keep a repeating pattern from hiding values."""
    if count <= SAMPLED_ROWS:
        return list(range(count))
    stride = count // SAMPLED_ROWS
    return [at * count // SAMPLED_ROWS + at * at // 7 % stride for at in range(SAMPLED_ROWS)]


def _numbers(values: list[str], column: ColumnSchema) -> list[float]:
    """Read the values in the column's unit, as the catalog will hold them."""
    rows = Counter(value for value in values if value not in column.blank)
    texts, counts = list(rows), list(rows.values())
    parsed = read_in_unit(texts, counts, column.decimal, column.unit)
    numbers = np.repeat(parsed.numbers, counts) if texts else np.zeros(0)
    known: list[float] = numbers[~np.isnan(numbers)].tolist()
    return known
