"""WooCommerce's product CSV: a variation is a row that names its parent by "id:12" or by SKU."""

import math
from collections.abc import Iterator
from itertools import product

from advisor.catalog.shops.cells import join_list
from advisor.catalog.shops.export import ShopExport
from advisor.catalog.shops.options import read_options
from advisor.catalog.shops.products import OptionValues, Product, Variant
from advisor.catalog.shops.terms import split_categories, split_terms

MOST_COMBINATIONS = 200  # that one variation is spelled out as
_SOLD_OUT = ("0", "no", "false", "outofstock")


def read_products(export: ShopExport) -> Iterator[Product]:
    """Yield the export's products, in its order. A variation whose parent is missing is one too."""
    shop = _Shop(export)
    for row in range(len(export.table)):
        if shop.parent_of(row) is None:
            yield Product(row, shop.variants_of(row), _fields(export, row))


class _Shop:
    """The rows of an export, and how they refer to each other."""

    def __init__(self, export: ShopExport) -> None:
        self._export = export
        self._attributes = [
            (export.column(header), export.column(f"{header[: -len('name')]}value(s)"))
            for header in export.headers_matching(["attribute * name"])
        ]
        rows = range(len(export.table))
        self._rows = {
            prefix + export.word(field, row): row
            for field, prefix in (("id", ""), ("id", "id:"), ("sku", ""))
            for row in rows
            if export.text(field, row) and not self._is(row, "variation")
        }
        self._variations: dict[int | None, list[int]] = {}
        for row in rows:
            self._variations.setdefault(self.parent_of(row), []).append(row)

    def parent_of(self, row: int) -> int | None:
        """Return the row of a variation's product, or None for any other row."""
        is_variation = self._is(row, "variation")
        return self._rows.get(self._export.word("parent", row)) if is_variation else None

    def variants_of(self, row: int) -> list[Variant]:
        """Return a product's variations, a group's members, or else the product itself."""
        references = split_terms(self._export.word("members", row))
        members = [self._rows[name] for name in references if name in self._rows]
        listed = filter(self._export.is_listed, members)
        grouped = [variant for member in listed for variant in self._own_variants(member)]
        return grouped or self._own_variants(row)

    def _own_variants(self, row: int) -> list[Variant]:
        shared, variations = self._options(row), self._variations.get(row, [])
        # The variations of a draft are drafts too, but only a disabled one differs from its parent.
        is_draft = self._export.word("published", row) == "-1"
        enabled = [child for child in variations if is_draft or self._export.is_listed(child)]
        if not enabled:
            choices = list(shared) if self._is(row, "variable") else []
            in_stock = not variations and self._is_in_stock(row)
            return self._combinations(row, shared, choices, in_stock=in_stock)
        variants = []
        for child in enabled:
            own = self._options(child)
            options = {**shared, **{key: values for key, values in own.items() if values}}
            in_stock = self._is_in_stock(child if self._has_stock(child) else row)
            variants += self._combinations(child, options, list(own), in_stock=in_stock)
        return variants

    def _combinations(
        self, row: int, options: OptionValues, choices: list[str], *, in_stock: bool
    ) -> list[Variant]:
        """Make a variant for each combination of the choices that a row leaves open."""
        choices = [key for key in choices if options.get(key)]
        if math.prod(len(options[key]) for key in choices) > MOST_COMBINATIONS:
            choices = []
        price_field = "price" if self._export.number("price", row) > 0 else "regular_price"
        picks = product(*([(key, [value]) for value in options[key]] for key in choices))
        return [Variant(row, {**options, **dict(pick)}, in_stock, price_field) for pick in picks]

    def _options(self, row: int) -> OptionValues:
        return read_options(
            (n[row], split_terms(values[row], ",|")) for n, values in self._attributes
        )

    def _is(self, row: int, product_type: str) -> bool:
        return product_type in self._export.word("product_type", row)

    def _has_stock(self, row: int) -> bool:
        export = self._export
        return bool(export.text("in_stock", row)) or not math.isnan(export.number("quantity", row))

    def _is_in_stock(self, row: int) -> bool:
        status = self._export.word("in_stock", row)
        has_run_out = status in _SOLD_OUT if status else self._export.number("quantity", row) <= 0
        return not has_run_out or self._export.takes_backorders(row)


def _fields(export: ShopExport, row: int) -> dict[str, str]:
    texts = {  # the exporter writes a line break as \n
        field: export.text(field, row).replace("\\n", " ") for field in ("summary", "description")
    }
    return texts | {
        "image": next(iter(split_terms(export.text("image", row))), ""),
        "brand": next(iter(split_categories(export.text("brand", row))), ""),
        "category": join_list(split_categories(export.text("category", row))),
        "tags": join_list(split_terms(export.text("tags", row))),
    }
