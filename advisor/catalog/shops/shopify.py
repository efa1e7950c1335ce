"""Shopify's product CSV: the rows of one handle are a product's variants and further images."""

from collections.abc import Iterator

from advisor.catalog.shops.cells import join_list
from advisor.catalog.shops.export import ShopExport
from advisor.catalog.shops.options import read_options
from advisor.catalog.shops.products import OptionValues, Product, Variant, blank_last
from advisor.catalog.shops.terms import split_categories, split_terms

_OPTIONS = ("option1", "option2", "option3")
_CATEGORY_METAFIELDS = ("* (product.metafields.shopify.*)",)


def read_products(export: ShopExport) -> Iterator[Product]:
    """Yield the export's products, in its order."""
    metafields = export.headers_matching(_CATEGORY_METAFIELDS)
    for rows in _rows_by_product(export):
        first = next((row for row in rows if export.text("name", row)), rows[0])
        # Shopify's own metafields hold what a product has one of, such as its only colour.
        traits = read_options(
            (header.rpartition(" (")[0], split_terms(export.column(header)[first], ";"))
            for header in metafields
        )
        variants = [
            Variant(row, {**traits, **_options(export, first, row)}, _is_in_stock(export, row))
            for row in [row for row in rows if _is_variant(export, row)] or [first]
        ]
        fields = {
            "image": _first_image(export, rows),
            "category": join_list(split_categories(export.text("category", first), ";")),
            "tags": join_list(split_terms(export.text("tags", first))),
        }
        yield Product(first, variants, fields)


def _rows_by_product(export: ShopExport) -> list[list[int]]:
    """Group the rows by handle. Without one, a row with a title starts a new product."""
    groups: dict[str | int, list[int]] = {}
    key: str | int = 0
    for row in range(len(export.table)):
        if handle := export.text("id", row):
            key = handle
        elif export.text("name", row):
            key = row
        groups.setdefault(key, []).append(row)
    return list(groups.values())


def _is_variant(export: ShopExport, row: int) -> bool:
    """Return whether a row is a variant, and does not only add an image."""
    has_option = any(export.column(f"{option} value")[row] for option in _OPTIONS)
    return has_option or bool(export.text("price", row) or export.text("sku", row))


def _options(export: ShopExport, first: int, row: int) -> OptionValues:
    """Return a row's options, which only a product's first row has to name."""
    columns = ((export.column(f"{o} name"), export.column(f"{o} value")) for o in _OPTIONS)
    return read_options((names[first] or names[row], [values[row]]) for names, values in columns)


def _is_in_stock(export: ShopExport, row: int) -> bool:
    """Return whether a variant can be bought. Stock that is not tracked never runs out."""
    is_tracked = bool(export.text("tracker", row)) or "tracker" not in export.headers
    has_run_out = is_tracked and export.number("quantity", row) <= 0
    return not has_run_out or export.takes_backorders(row)


def _first_image(export: ShopExport, rows: list[int]) -> str:
    in_order = sorted(rows, key=lambda row: blank_last(export.number("image_position", row)))
    images = (export.text(field, row) for field in ("image", "variant_image") for row in in_order)
    return next(filter(None, images), "")
