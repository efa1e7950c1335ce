"""Shopify's product CSV: the rows of one handle are a product's variants and further images."""

from collections.abc import Iterator

from advisor.catalog.shops.cells import joined
from advisor.catalog.shops.export import Export
from advisor.catalog.shops.options import options_of
from advisor.catalog.shops.products import Options, Product, Variant, blank_last
from advisor.catalog.shops.terms import categories_in, terms_in

_OPTIONS = ("option1", "option2", "option3")
_CATEGORY_METAFIELDS = ("* (product.metafields.shopify.*)",)


def products(export: Export) -> Iterator[Product]:
    """The export's products, in its order."""
    metafields = export.matching(_CATEGORY_METAFIELDS)
    for rows in _rows_by_product(export):
        first = next((row for row in rows if export.text("name", row)), rows[0])
        # Shopify's own metafields hold what a product has one of, such as its only colour.
        traits = options_of(
            (header.rpartition(" (")[0], terms_in(export.column(header)[first], ";"))
            for header in metafields
        )
        variants = [
            Variant(row, {**traits, **_options(export, first, row)}, _is_in_stock(export, row))
            for row in [row for row in rows if _is_variant(export, row)] or [first]
        ]
        fields = {
            "image": _first_image(export, rows),
            "category": joined(categories_in(export.text("category", first), ";")),
            "tags": joined(terms_in(export.text("tags", first))),
        }
        yield Product(first, variants, fields)


def _rows_by_product(export: Export) -> list[list[int]]:
    """Without a handle, a title starts a product, and any other row continues the last."""
    groups: dict[str | int, list[int]] = {}
    key: str | int = 0
    for row in range(len(export.table)):
        if handle := export.text("id", row):
            key = handle
        elif export.text("name", row):
            key = row
        groups.setdefault(key, []).append(row)
    return list(groups.values())


def _is_variant(export: Export, row: int) -> bool:
    """A row that only adds an image is none."""
    has_option = any(export.column(f"{option} value")[row] for option in _OPTIONS)
    return has_option or bool(export.text("price", row) or export.text("sku", row))


def _options(export: Export, first: int, row: int) -> Options:
    """Only a product's first row has to name its options."""
    columns = ((export.column(f"{o} name"), export.column(f"{o} value")) for o in _OPTIONS)
    return options_of((names[first] or names[row], [values[row]]) for names, values in columns)


def _is_in_stock(export: Export, row: int) -> bool:
    """Stock that is not tracked never runs out."""
    is_tracked = bool(export.text("tracker", row)) or "tracker" not in export.headers
    has_run_out = is_tracked and export.number("quantity", row) <= 0
    return not has_run_out or export.takes_backorders(row)


def _first_image(export: Export, rows: list[int]) -> str:
    in_order = sorted(rows, key=lambda row: blank_last(export.number("image_position", row)))
    images = (export.text(field, row) for field in ("image", "variant_image") for row in in_order)
    return next(filter(None, images), "")
