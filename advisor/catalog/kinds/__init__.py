"""A class for each kind of column: how it reads cells, matches, ranks, widens and is stored."""

from advisor.catalog.attribute import Kind
from advisor.catalog.kinds.choice import ChoiceColumn
from advisor.catalog.kinds.column import Column, Selection
from advisor.catalog.kinds.hours import HoursColumn
from advisor.catalog.kinds.lists import ListColumn
from advisor.catalog.kinds.number import NumberColumn, plain_number
from advisor.catalog.kinds.ordered import OrderedColumn
from advisor.catalog.kinds.text import TextColumn
from advisor.catalog.kinds.yes_no import YesNoColumn

__all__ = [
    "ChoiceColumn",
    "Column",
    "HoursColumn",
    "ListColumn",
    "NumberColumn",
    "OrderedColumn",
    "Selection",
    "TextColumn",
    "YesNoColumn",
    "column_class",
    "plain_number",
]

_CLASSES: dict[Kind | None, type[Column]] = {
    Kind.LIST: ListColumn,
    Kind.ORDERED: OrderedColumn,
    Kind.NUMBER: NumberColumn,
    Kind.YES_NO: YesNoColumn,
    Kind.HOURS: HoursColumn,
}


def column_class(kind: Kind | None) -> type[Column]:
    """Return the class for a kind of column that can be constrained."""
    return _CLASSES.get(kind, ChoiceColumn)
