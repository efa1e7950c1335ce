"""What a column means. It is inferred once and kept in the schema, where every part reads it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal


class Measure(StrEnum):
    """What a number, or an ordered value, measures."""

    MONEY = "money"  # the unit is the currency, where it is known
    YEAR = "year"
    AGE = "age"
    PEOPLE = "people"
    COUNT = "count"  # of things that the label names: bedrooms, pages, cores
    LENGTH = "length"
    AREA = "area"
    VOLUME = "volume"
    MASS = "mass"
    DURATION = "duration"
    SPEED = "speed"
    POWER = "power"
    ENERGY = "energy"
    DATA = "data"
    PERCENT = "percent"
    RATING = "rating"  # how good people find the item
    VOTES = "votes"  # how many people rated, own or viewed it
    RANK = "rank"


@dataclass(frozen=True, slots=True)
class Meaning:
    """What a column is about and what it measures. A field that does not apply is empty."""

    topic: str = ""  # a table of data/words/topics.toml, which brings everyday words
    measure: Measure | None = None
    better: Literal["more", "less", ""] = ""
    # The cell limits the user's own number: a minimum age suits anyone older, and a maximum,
    # such as a capacity, suits any smaller party.
    limit: Literal["min", "max", ""] = ""
    pair: str = ""  # the column that holds the other end of a range
    main: bool = False  # of its measure: the price or the rating that people mean
    minor: bool = False  # a shopper would not care, so it counts only when it is named
