"""Which column says whether an item can be had."""

from collections.abc import Mapping
from typing import NamedTuple

from advisor.catalog.attribute import Kind, Value
from advisor.catalog.kinds import Column
from advisor.catalog.variants import Variants

TOPIC = "stock"


class Stock(NamedTuple):
    """A yes/no attribute, and its value for what is out of stock."""

    attribute: str
    sold_out: Value
    related: frozenset[str]  # every attribute about stock, such as this one and a quantity


def stock_of(columns: Mapping[str, Column], variants: Variants | None) -> Stock | None:
    """The main column about stock; None unless some things are out of stock and others are not."""
    related = {n: c for n, c in columns.items() if c.attribute.meaning.topic == TOPIC}
    for name, column in related.items():
        meaning = column.attribute.meaning
        if column.attribute.kind is not Kind.YES_NO or not meaning.main:
            continue
        finest = variants.columns.get(name, column) if variants else column
        code = int(meaning.better == "less")  # as in a column "Sold out"
        if 0 < finest.totals[code] < finest.cells.shape[1]:
            return Stock(name, column.values[code], frozenset(related))
    return None
