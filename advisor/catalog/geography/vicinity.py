"""The area that "near" stands for, and its spelling in a move."""

import re
from typing import Literal, NamedTuple, cast

from advisor.catalog.geography.distances import Point

Landmark = Literal["item", "name", "street", "point"]
_SPELLING = re.compile(r"(?:([1-9]\d{0,7}) m from )?(item|name|street|point) (.+)")
_POINT = re.compile(r"(-?\d{1,2}(?:\.\d+)?), ?(-?\d{1,3}(?:\.\d+)?)(?: \(me\))?")


class Vicinity(NamedTuple):
    """The area around a landmark: an item, all items of a name, a street or address, or a point.

    >>> Vicinity.parse("500 m from street Court Street")
    Vicinity(landmark='street', key='Court Street', metres=500)
    >>> str(Vicinity("point", "40.68,-73.99"))
    'point 40.68,-73.99'
    """

    landmark: Landmark
    key: str
    metres: int | None = None  # None is any distance

    @classmethod
    def parse(cls, text: object) -> "Vicinity | None":
        """Parse a vicinity as `str` spells it, or return None."""
        if not (match := _SPELLING.fullmatch(str(text))):
            return None
        return cls(cast("Landmark", match[2]), match[3], int(match[1]) if match[1] else None)

    @property
    def point(self) -> Point | None:
        """The coordinates, if the landmark is a point on Earth."""
        if self.landmark != "point" or not (match := _POINT.fullmatch(self.key)):
            return None
        north, east = float(match[1]), float(match[2])
        return (north, east) if abs(north) <= 90 and abs(east) <= 180 else None

    @property
    def is_user(self) -> bool:
        """Whether it is where the user is, which is spelled "point 40.68,-73.99 (me)"."""
        return self.point is not None and self.key.endswith("(me)")

    def __str__(self) -> str:
        reach = f"{self.metres} m from " if self.metres else ""
        return f"{reach}{self.landmark} {self.key}"
