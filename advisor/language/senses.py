"""What a phrase can mean."""

import math
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

from advisor.catalog import Value


class Strength(IntEnum):
    """How surely a phrase means a value. Only a phrase's strongest senses are kept."""

    MISSING = 0  # a value of this kind that the catalog lacks
    PART = 1  # a word out of a longer value
    PARAPHRASE = 2
    SPELLED = 3


class Values(NamedTuple):
    """Some values of an attribute. If the phrase's own value is missing, these are near it."""

    attribute: str
    values: tuple[Value, ...]
    strength: Strength = Strength.SPELLED


class Span(NamedTuple):
    """A range of a number, or of an ordered attribute's ranks. A strict one leaves out its ends."""

    attribute: str
    low: float = -math.inf
    high: float = math.inf
    strict: bool = False
    partner: "Span | None" = None  # "four players" bounds both the fewest and the most


class Name(NamedTuple):
    """A column's name. A loose one is too vague to mean the column without other evidence."""

    attribute: str
    loose: bool = False


class Degree(NamedTuple):
    """A comparative such as "cheaper", or an extreme one such as "cheapest"."""

    attributes: tuple[str, ...]
    direction: Literal["more", "less"]
    extreme: bool = False


class Unit(NamedTuple):
    """A unit of an attribute, and what a number in it is multiplied by."""

    attribute: str
    factor: float = 1.0


class Named(NamedTuple):
    """An item, by its name or by its position in a list."""

    item_id: str


@dataclass(slots=True)
class Senses:
    """All that one phrase can mean; the words around it decide."""

    cues: frozenset[str] = frozenset()
    values: list[Values] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    names: list[Name] = field(default_factory=list)
    units: list[Unit] = field(default_factory=list)
    degree: Degree | None = None
    position: int | None = None
    item_id: str | None = None
