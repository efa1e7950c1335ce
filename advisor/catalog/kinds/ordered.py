"""The kind `ordered`: values on a scale, such as Poor to Excellent or $ to $$$$."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

import numpy as np

from advisor.catalog.arrays import Floats, Mask, Rows
from advisor.catalog.attribute import Value
from advisor.catalog.kinds.coding import (
    encode_single_values,
    filled_texts,
    rank_by_key,
    usual_spellings,
)
from advisor.catalog.kinds.column import Column, Selection, extend_range
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Table


class OrderedColumn(Column):
    """A column of values from low to high. Those of one rank, such as $$ and €€, are one level."""

    is_graded = True

    @classmethod
    def read(cls, table: Table, name: str, schema: ColumnSchema) -> Self:
        """Read a column, ranking its values by the schema's order."""
        cells, rank_of = table.columns[name], rank_by_key(schema.order)
        spellings = usual_spellings([[text] for text in filled_texts(cells, schema)], cells)
        keys = sorted(spellings.keys() & rank_of.keys(), key=lambda key: (rank_of[key], key))
        steps = sorted({rank_of[key] for key in keys})
        attribute = replace(
            schema.attribute(name),
            values=tuple(spellings[key] for key in keys),
            ranks=tuple(steps.index(rank_of[key]) for key in keys),
        )
        code_of = {key: code for code, key in enumerate(keys)}
        return cls(attribute, encode_single_values(table, name, schema, code_of, len(keys)))

    def has_any(self, values: Sequence[Value], rows: Rows) -> Mask:
        """Return for each row whether it is on the level of one of the values."""
        levels = set(self._ranks_of(values))
        codes = [code for code, rank in enumerate(self.attribute.ranks) if rank in levels]
        return self.has_codes(codes, rows)

    def similarity_to(self, reference: int, rows: Rows) -> Floats:
        """Return a similarity that falls with the number of levels between two rows."""
        ranks = np.array(self.attribute.ranks)
        distance = abs(ranks - ranks[self.codes_at(reference)[0]]) / max(ranks[-1], 1)
        return self.highest(1 - distance, rows)

    def between(self, low: float, high: float) -> tuple[Value, ...]:
        """Return the values whose ranks lie in a range."""
        ranked = zip(self.values, self.attribute.ranks, strict=True)
        return tuple(value for value, rank in ranked if low <= rank <= high)

    def values_beyond(self, height: float, *, upwards: bool) -> Selection | None:
        """Select the values of all higher or all lower levels."""
        values = self.between(height + 1, np.inf) if upwards else self.between(0, height - 1)
        return Selection(values) if values else None

    def widen_to_nearest(self, wish: Selection, rows: Rows) -> Selection | None:
        """Add the levels up to the nearest of the rows."""
        ranks = self._ranks_of(wish.any_of)
        if not ranks or not (ends := extend_range(min(ranks), max(ranks), self.heights(rows))):
            return None
        values = self.between(*ends)
        return None if len(values) == self.size else Selection(values)

    def likely_answers(self, rows: Rows, liking: Floats, most: int) -> list[Selection]:
        """Suggest each level at most once, as most of the rows spell it."""
        ranks, counts = np.array(self.attribute.ranks), self.counts(rows)
        is_usual = np.zeros(self.size, np.bool_)
        is_usual[[(counts * (ranks == rank)).argmax() for rank in set(ranks.tolist())]] = True
        return super().likely_answers(rows, liking * is_usual, most)

    def _ranks_of(self, values: Sequence[Value]) -> list[int]:
        codes = (self.code(value) for value in values)
        return [self.attribute.ranks[code] for code in codes if code is not None]
