"""Giving an item that has no sale price its regular one, in an ordinary table."""

from dataclasses import replace

from advisor.catalog.data_files import word_list
from advisor.catalog.preparation.prepared_table import PreparedTable
from advisor.catalog.shops.cells import make_cells, numbers_in
from advisor.catalog.shops.headers import shown_header


def with_sale_price(prepared: PreparedTable) -> PreparedTable:
    """Fill the gaps in a table's sale prices, and make those the main price."""
    words, columns = word_list("shops"), prepared.table.columns
    sale, regular = (
        shown_header(prepared, words["prices"][price]) for price in ("sale", "regular")
    )
    if sale is None or regular is None:
        return prepared
    reduced, full = numbers_in(columns[sale]), numbers_in(columns[regular])
    falls_back = ~(reduced > 0) & (full > 0)  # some tables write 0 for no sale
    if not falls_back.any():
        return prepared
    rows = zip(columns[sale].by_row(), columns[regular].by_row(), falls_back.tolist(), strict=True)
    prices = make_cells(fallback if is_missing else own for own, fallback, is_missing in rows)
    stated = {sale: words["columns"]["price"], regular: words["columns"]["regular_price"]}
    table = replace(prepared.table, columns=columns | {sale: prices})
    return replace(prepared, table=table, stated={**prepared.stated, **stated})
