"""The yes/no column "On sale": whether a price is below the regular one."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from advisor.catalog.arrays import Floats
from advisor.catalog.schema import HIDDEN
from advisor.catalog.shipped import word_list
from advisor.catalog.shops.cells import numbers_in
from advisor.catalog.shops.headers import headers_labelled, shown_header
from advisor.catalog.shops.listing import ON_SALE, PreparedTable, VariantTable
from advisor.catalog.table import Cells, Table

_ANSWERS = ["", "no", "yes"]  # a product has the last that one of its variants has
_BLANK, _NO, _YES = range(len(_ANSWERS))


def with_on_sale(listing: PreparedTable) -> PreparedTable:
    """Add the column to an ordinary table, if it has a price and a regular price."""
    words = word_list("shops")["prices"]
    price = shown_header(listing, [*words["sale"], *words["current"]])
    regular = shown_header(listing, [*words["former"], *words["regular"]], besides=price)
    if price is None or regular is None:
        return listing
    prices, regulars = (numbers_in(listing.table.columns[name]) for name in (price, regular))
    return with_reductions(listing, prices, regulars, (price, regular))


def with_reductions(
    listing: PreparedTable, prices: Floats, regulars: Floats, headers: tuple[str, ...]
) -> PreparedTable:
    """Add the column if anything is reduced. The numbers, from `headers`, are by variant."""
    is_reduced = (prices > 0) & (prices < regulars)
    is_hidden = any(listing.role_given(header) in HIDDEN for header in headers)
    if is_hidden or not is_reduced.any() or headers_labelled(listing, ["on sale", "onsale"]):
        return listing
    codes = np.select([np.isnan(prices), is_reduced], [_BLANK, _YES], _NO).astype(np.int32)
    variants = listing.variants
    if variants is not None:
        variants = VariantTable(variants.owners, _with_answers(variants.table, codes))
        codes = np.maximum.reduceat(codes, np.flatnonzero(np.diff(variants.owners, prepend=-1)))
    return replace(
        listing,
        table=_with_answers(listing.table, codes),
        variants=variants,
        stated={**listing.stated, ON_SALE: word_list("shops")["columns"]["on_sale"]},
    )


def _with_answers(table: Table, codes: NDArray[np.int32]) -> Table:
    return replace(table, columns=table.columns | {ON_SALE: Cells(list(_ANSWERS), codes)})
