"""The forms that an item comes in, such as a shirt's sizes and colours."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from advisor.catalog.arrays import Rows
from advisor.catalog.kinds import Column


@dataclass(frozen=True, eq=False)
class Variants:
    """The columns in which the variants of an item differ, with a row for each variant.

    `owners` holds each variant's item row, in ascending order. Every item has a variant.
    """

    owners: Rows
    columns: Mapping[str, Column]

    def variant_rows(self, rows: Rows) -> Rows:
        """Return the variants of the items in some rows."""
        if len(rows) == 1:
            return np.arange(*self.owners.searchsorted([rows[0], rows[0] + 1]), dtype=np.intp)
        is_wanted = np.zeros(self.owners[-1] + 1, np.bool_)
        is_wanted[rows] = True
        return np.flatnonzero(is_wanted.take(self.owners))

    def owner_rows(self, variants: Rows) -> Rows:
        """Return the rows of the items that have one of the variants, given in ascending order."""
        owners = self.owners.take(variants)
        return owners.compress(np.diff(owners, prepend=-1) > 0)
