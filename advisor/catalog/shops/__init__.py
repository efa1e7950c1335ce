"""Tables of things for sale: variants, drafts, stock, sale prices and the owner's own columns."""

from advisor.catalog.cells.floors import with_floors
from advisor.catalog.cells.unfolding import split_compound_columns
from advisor.catalog.osm_tags import tidy_osm_tags, with_address
from advisor.catalog.schema_file import Overrides
from advisor.catalog.shops import shopify, woocommerce
from advisor.catalog.shops.availability import with_stock
from advisor.catalog.shops.export import detect_export
from advisor.catalog.shops.folding import tabulate_products
from advisor.catalog.shops.listing import PreparedTable
from advisor.catalog.shops.on_sale import with_on_sale
from advisor.catalog.shops.sale_prices import with_sale_price
from advisor.catalog.table import Table

__all__ = ["PreparedTable", "listing_of"]

_READERS = {"shopify": shopify.read_products, "woocommerce": woocommerce.read_products}


def listing_of(table: Table, given: Overrides) -> PreparedTable:
    """The table made ready for inference: a shop's export by its format, any other by its cells."""
    if export := detect_export(table):
        return tabulate_products(export, list(_READERS[export.format](export)), given)
    table = tidy_osm_tags(table, given.columns)
    table = with_address(split_compound_columns(table, given.columns))
    listing = PreparedTable(table, with_floors(table, given.columns), given)
    return with_stock(with_on_sale(with_sale_price(listing)))
