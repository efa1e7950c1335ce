"""The steps from a table as it was read to a catalog's contents."""

from collections.abc import Sequence

from advisor.catalog.contents import Contents
from advisor.catalog.preparation.compound_columns import split_compound_columns
from advisor.catalog.preparation.floors import with_floors
from advisor.catalog.preparation.osm_tags import tidy_osm_tags, with_address
from advisor.catalog.preparation.prepared_table import PreparedTable
from advisor.catalog.schema.files import Overrides
from advisor.catalog.shops import shopify, woocommerce
from advisor.catalog.shops.availability import with_stock
from advisor.catalog.shops.export import detect_export
from advisor.catalog.shops.on_sale import with_on_sale
from advisor.catalog.shops.product_table import tabulate_products
from advisor.catalog.shops.sale_prices import with_sale_price
from advisor.catalog.table import Table

_READERS = {"shopify": shopify.read_products, "woocommerce": woocommerce.read_products}


def load_contents(table: Table, attributes: Sequence[str] | None, given: Overrides) -> Contents:
    """Prepare a table, infer the schema that is not `given`, and read the cells by it."""
    return _prepare(table, given).contents(attributes)


def _prepare(table: Table, given: Overrides) -> PreparedTable:
    """Make a table ready for inference: a shop's export by its format, another by its cells."""
    if export := detect_export(table):
        return tabulate_products(export, list(_READERS[export.format](export)), given)
    table = tidy_osm_tags(table, given.columns)
    table = with_address(split_compound_columns(table, given.columns))
    prepared = PreparedTable(table, with_floors(table, given.columns), given)
    return with_stock(with_on_sale(with_sale_price(prepared)))
