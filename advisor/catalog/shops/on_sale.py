"""The yes/no column "On sale": whether a price is below the regular one."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from advisor.catalog.arrays import Floats
from advisor.catalog.data_files import word_list
from advisor.catalog.preparation.prepared_table import ON_SALE, PreparedTable, VariantTable
from advisor.catalog.schema import HIDDEN
from advisor.catalog.shops.cells import numbers_in
from advisor.catalog.shops.headers import headers_labelled, shown_header
from advisor.catalog.table import Cells, Table

_ANSWERS = ["", "no", "yes"]  # a product has the last that one of its variants has
_BLANK, _NO, _YES = range(len(_ANSWERS))


def with_on_sale(prepared: PreparedTable) -> PreparedTable:
    """Add the column to an ordinary table, if it has a price and a regular price."""
    words = word_list("shops")["prices"]
    price = shown_header(prepared, [*words["sale"], *words["current"]])
    regular = shown_header(prepared, [*words["former"], *words["regular"]], besides=price)
    if price is None or regular is None:
        return prepared
    prices, regulars = (numbers_in(prepared.table.columns[name]) for name in (price, regular))
    return with_reductions(prepared, prices, regulars, (price, regular))


def with_reductions(
    prepared: PreparedTable, prices: Floats, regulars: Floats, headers: tuple[str, ...]
) -> PreparedTable:
    """Add the column if anything is reduced. The numbers, from `headers`, are by variant."""
    is_reduced = (prices > 0) & (prices < regulars)
    is_hidden = any(prepared.role_given(header) in HIDDEN for header in headers)
    if is_hidden or not is_reduced.any() or headers_labelled(prepared, ["on sale", "onsale"]):
        return prepared
    codes = np.select([np.isnan(prices), is_reduced], [_BLANK, _YES], _NO).astype(np.int32)
    variants = prepared.variants
    if variants is not None:
        variants = VariantTable(variants.owners, _with_answers(variants.table, codes))
        codes = np.maximum.reduceat(codes, np.flatnonzero(np.diff(variants.owners, prepend=-1)))
    return replace(
        prepared,
        table=_with_answers(prepared.table, codes),
        variants=variants,
        stated={**prepared.stated, ON_SALE: word_list("shops")["columns"]["on_sale"]},
    )


def _with_answers(table: Table, codes: NDArray[np.int32]) -> Table:
    return replace(table, columns=table.columns | {ON_SALE: Cells(list(_ANSWERS), codes)})
