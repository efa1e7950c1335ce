"""Leave out what is out of stock, unless the user asks for it or does not mind."""

from collections.abc import Collection

from advisor.catalog import Catalog
from advisor.moves import Constraint


def with_stock_wish(
    catalog: Catalog, wishes: tuple[Constraint, ...], waived: Collection[str]
) -> tuple[Constraint, ...]:
    """Return the wishes, adding one for items in stock if the user has not spoken of stock."""
    stock = catalog.stock
    if stock is None or stock.related.intersection([*waived, *(w.attribute for w in wishes)]):
        return wishes
    return (*wishes, Constraint(stock.attribute, none_of=(stock.sold_out,)))


def is_about_stock(catalog: Catalog, attribute: str) -> bool:
    """Return whether a wish about the attribute, or waiving it, may bring back what is sold out."""
    return catalog.stock is not None and attribute in catalog.stock.related
