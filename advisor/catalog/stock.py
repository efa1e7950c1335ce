"""Finding the column that says whether an item is in stock."""

from collections.abc import Mapping
from typing import NamedTuple

from advisor.catalog.attribute import Kind, Value
from advisor.catalog.kinds import Column
from advisor.catalog.kinds.yes_no import NO, YES
from advisor.catalog.variants import Variants

TOPIC = "stock"


class Stock(NamedTuple):
    """The yes/no attribute about stock, and its value for what is sold out."""

    attribute: str
    sold_out: Value
    related: frozenset[str]  # every attribute about stock, such as this one and a quantity


def find_stock(columns: Mapping[str, Column], variants: Variants | None) -> Stock | None:
    """Return the main attribute about stock, if some things are sold out and others are not."""
    related = {n: c for n, c in columns.items() if c.attribute.meaning.topic == TOPIC}
    for name, column in related.items():
        meaning = column.attribute.meaning
        if column.attribute.kind is not Kind.YES_NO or not meaning.main:
            continue
        finest = variants.columns.get(name, column) if variants else column
        code = YES if meaning.better == "less" else NO  # a column "Sold out" says it with yes
        if 0 < finest.totals[code] < finest.cells.shape[1]:
            return Stock(name, column.values[code], frozenset(related))
    return None
