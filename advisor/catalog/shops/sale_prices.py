"""Giving an item that has no sale price its regular one, in an ordinary table."""

from dataclasses import replace

from advisor.catalog.shipped import word_list
from advisor.catalog.shops.cells import make_cells, numbers_in
from advisor.catalog.shops.headers import shown_header
from advisor.catalog.shops.listing import PreparedTable


def with_sale_price(listing: PreparedTable) -> PreparedTable:
    """Fill the gaps in a table's sale prices, and make those the main price."""
    words, columns = word_list("shops"), listing.table.columns
    sale, regular = (shown_header(listing, words["prices"][price]) for price in ("sale", "regular"))
    if sale is None or regular is None:
        return listing
    reduced, full = numbers_in(columns[sale]), numbers_in(columns[regular])
    falls_back = ~(reduced > 0) & (full > 0)  # some tables write 0 for no sale
    if not falls_back.any():
        return listing
    rows = zip(columns[sale].by_row(), columns[regular].by_row(), falls_back.tolist(), strict=True)
    prices = make_cells(fallback if is_missing else own for own, fallback, is_missing in rows)
    stated = {sale: words["columns"]["price"], regular: words["columns"]["regular_price"]}
    table = replace(listing.table, columns=columns | {sale: prices})
    return replace(listing, table=table, stated={**listing.stated, **stated})
