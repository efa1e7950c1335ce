"""What is out of stock is not offered, unless the user asks for it or does not mind."""

from collections.abc import Collection

from advisor.catalog import Catalog
from advisor.moves import Constraint


def with_stock_wish(
    catalog: Catalog, wishes: tuple[Constraint, ...], waived: Collection[str]
) -> tuple[Constraint, ...]:
    """The wishes, and the one that goes without saying if none of them is about stock."""
    stock = catalog.stock
    if stock is None or stock.related.intersection([*waived, *(w.attribute for w in wishes)]):
        return wishes
    return (*wishes, Constraint(stock.attribute, none_of=(stock.sold_out,)))


def is_about_stock(catalog: Catalog, attribute: str) -> bool:
    """Whether a wish about the attribute, or waiving it, brings back what is out of stock."""
    return catalog.stock is not None and attribute in catalog.stock.related
