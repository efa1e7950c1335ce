"""Senses: the things that a span of words can mean."""

import math
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from advisor.catalog import Value
from advisor.moves import AskList, Unclear

Direction = Literal["more", "less"]


@dataclass(frozen=True)
class ValueSet:
    """Some values of an attribute, any of which would do.

    `wider` has the further values that a refusal covers: "French Bistro" for "not French".
    """

    attribute: str
    values: tuple[Value, ...]
    wider: tuple[Value, ...] = ()

    @property
    def every(self) -> set[Value]:
        """The values together with the wider ones."""
        return {*self.values, *self.wider}


@dataclass(frozen=True)
class Range:
    """A range of a number, or of an ordered attribute's ranks. A strict one leaves out its ends."""

    attribute: str
    low: float = -math.inf
    high: float = math.inf
    strict: bool = False
    partner: "Range | None" = None  # "four players" bounds both the fewest and the most


class Grade(IntEnum):
    """A part of a scale."""

    LOW = 0
    MIDDLE = 1
    HIGH = 2
    TOP = 3


@dataclass(frozen=True)
class Level:
    """A part of a scale given in words, such as "cheap". Its ends may depend on the matches."""

    attribute: str
    grade: Grade


@dataclass(frozen=True)
class ColumnName:
    """A column's name, without a value."""

    attribute: str
    loose: bool = False  # too vague to mean the column without other evidence
    partial: bool = False  # only the last word of a feature's label


@dataclass(frozen=True)
class Degree:
    """A comparative such as "cheaper", or a superlative (`extreme`) such as "cheapest"."""

    attribute: str
    direction: Direction
    extreme: bool = False


@dataclass(frozen=True)
class ItemReference:
    """A reference to an item, by name or by position. "The first two" has `others` too."""

    item_id: str
    others: tuple[str, ...] = ()
    is_unsure: bool = field(default=False, repr=False)  # the words could mean another item too

    @property
    def item_ids(self) -> tuple[str, ...]:
        """The ids of all the items referred to."""
        return self.item_id, *self.others


@dataclass(frozen=True)
class FreeText:
    """Free text to search for in the items' text: in one column, or in any."""

    text: str
    attribute: str | None = None


Wish = ValueSet | Range | Level
Sense = Wish | ColumnName | Degree | ItemReference | FreeText | AskList | Unclear


@dataclass(frozen=True)
class Hint:
    """A wish that a purpose or a mood suggests, as "on a diet" suggests few calories."""

    wish: Wish | FreeText


def opposite_direction(direction: Direction) -> Direction:
    """Return the other direction."""
    return "less" if direction == "more" else "more"
