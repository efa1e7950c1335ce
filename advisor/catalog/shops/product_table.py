"""Turning an export's products into a table with a row for each, and another of their variants."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from advisor.catalog.preparation.prepared_table import IN_STOCK, PreparedTable, VariantTable
from advisor.catalog.schema.files import Overrides
from advisor.catalog.shops.cells import make_cells
from advisor.catalog.shops.export import ShopExport
from advisor.catalog.shops.known_columns import stated_columns
from advisor.catalog.shops.on_sale import with_reductions
from advisor.catalog.shops.options import OptionColumn
from advisor.catalog.shops.products import Product, Variant, blank_last
from advisor.catalog.table import Table

MOST_OPTIONS = 200  # the commonest are kept


def tabulate_products(
    export: ShopExport, products: Sequence[Product], given: Overrides
) -> PreparedTable:
    """Make the tables of the products that shoppers can see, and state their known columns."""
    products, notes = _listed_products(export, products)
    headers = {"price": "Price", "in_stock": IN_STOCK} | export.headers
    variants = [variant for product in products for variant in product.variants]
    columns = _product_columns(export, products, headers)
    options = _options(products, taken={header.casefold() for header in columns})
    columns |= {name: option.by_product for name, option in options.items()}
    stated = stated_columns(export, headers, options, columns)

    by_variant = {name: option.by_variant for name, option in options.items() if option.varies}
    by_variant[headers["price"]] = [export.text(v.price_field, v.row) for v in variants]
    by_variant[headers["in_stock"]] = [_yes_or_no(variant.in_stock) for variant in variants]
    owners = np.repeat(np.arange(len(products)), [len(product.variants) for product in products])
    variant_table = VariantTable(owners, _table(export, by_variant, [v.row for v in variants]))

    in_order = {name: columns[name] for name in (*stated, *columns)}
    table = _table(export, in_order, [product.row for product in products])
    has_variants = len(variants) > len(products)
    prepared = PreparedTable(
        export.table,
        table,
        given,
        stated,
        noun="product",
        variants=variant_table if has_variants else None,
        notes=notes,
    )
    prices = np.array([export.number(v.price_field, v.row) for v in variants])
    regulars = np.array([export.number("regular_price", v.row) for v in variants])
    sources = (headers["price"], headers.get("regular_price", ""))
    return with_reductions(prepared, prices, regulars, sources)


def _listed_products(
    export: ShopExport, products: Sequence[Product]
) -> tuple[Sequence[Product], tuple[str, ...]]:
    """Return the products to keep, and a note about any others."""
    listed = [product for product in products if export.is_listed(product.row)]
    unlisted = [product for product in products if not export.is_listed(product.row)]
    if not unlisted:
        return products, ()
    if not listed:
        return products, ("No product is published yet, so all are kept.",)
    place = export.table.place_of(unlisted[0].row)
    count = "1 product that is" if len(unlisted) == 1 else f"{len(unlisted):,} products that are"
    where = f"on {place}" if len(unlisted) == 1 else f"the first on {place}"
    return listed, (f"Left out {count} draft, archived, unpublished or hidden, {where}.",)


def _product_columns(
    export: ShopExport, products: Sequence[Product], headers: Mapping[str, str]
) -> dict[str, list[str]]:
    """Return each product's cells: those of its row, but with its cheapest variant's prices."""

    def price(variant: Variant) -> float:
        return blank_last(export.number(variant.price_field, variant.row))

    paired = export.headers_matching(export.layout["options"])
    kept = {name: export.column(name) for name in export.table.columns if name not in paired}
    columns = {name: [texts[product.row] for product in products] for name, texts in kept.items()}
    cheapest = [min(product.variants, key=price) for product in products]
    fields = {field: [p.fields[field] for p in products] for field in products[0].fields} | {
        "price": [export.text(variant.price_field, variant.row) for variant in cheapest],
        "regular_price": [export.text("regular_price", variant.row) for variant in cheapest],
        "in_stock": [_yes_or_no(any(v.in_stock for v in p.variants)) for p in products],
        "sku": [export.text("sku", product.row).lstrip("'") for product in products],
    }
    return columns | {headers[field]: texts for field, texts in fields.items() if field in headers}


def _options(products: Sequence[Product], taken: set[str]) -> dict[str, OptionColumn]:
    """Return each option under its column's name, those that most products have first."""
    uses = Counter[str]()
    for product in products:
        keys = (key for v in product.variants for key, values in v.options.items() if values)
        uses.update(list(dict.fromkeys(keys)))
    return {
        (f"{key} option" if key in taken else key).capitalize(): OptionColumn(key, products)
        for key, _ in uses.most_common(MOST_OPTIONS)
    }


def _yes_or_no(flag: bool) -> str:
    return "yes" if flag else "no"


def _table(export: ShopExport, columns: Mapping[str, list[str]], rows: list[int]) -> Table:
    """Make a table whose rows keep their places in the file, for messages."""
    places = export.table.places
    return replace(
        export.table,
        columns={name: make_cells(texts) for name, texts in columns.items()},
        places=np.array(rows, np.int32) + 1 if places is None else places[rows],
    )
