"""Tables of things for sale: variants, drafts, stock, sale prices and the owner's own columns."""

from advisor.catalog.cells.floors import with_floors
from advisor.catalog.cells.unfolding import unfolded
from advisor.catalog.osm_tags import with_address, with_tags_read
from advisor.catalog.schema_file import Overrides
from advisor.catalog.shops import shopify, woocommerce
from advisor.catalog.shops.availability import with_stock
from advisor.catalog.shops.export import export_of
from advisor.catalog.shops.folding import folded
from advisor.catalog.shops.listing import Listing
from advisor.catalog.shops.on_sale import with_on_sale
from advisor.catalog.shops.sale_prices import with_sale_price
from advisor.catalog.table import Table

__all__ = ["Listing", "listing_of"]

_READERS = {"shopify": shopify.products, "woocommerce": woocommerce.products}


def listing_of(table: Table, given: Overrides) -> Listing:
    """The table made ready for inference: a shop's export by its format, any other by its cells."""
    if export := export_of(table):
        return folded(export, list(_READERS[export.format](export)), given)
    table = with_tags_read(table, given.columns)
    table = with_address(unfolded(table, given.columns))
    listing = Listing(table, with_floors(table, given.columns), given)
    return with_stock(with_on_sale(with_sale_price(listing)))
