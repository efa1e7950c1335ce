"""The one point that stands for a shape on a map."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

_Object = dict[str, Any]
_WEB_MERCATOR = re.compile(r"\b(3857|3785|900913|102100|102113)\b")  # EPSG's codes and Esri's
_EQUATOR_RADIUS = 6_378_137  # metres


class Position(NamedTuple):
    """A point on a map, with the longitude first as in GeoJSON."""

    longitude: float
    latitude: float

    @property
    def is_in_degrees(self) -> bool:
        """Whether both coordinates lie within the range of degrees."""
        return abs(self.longitude) <= 360 and abs(self.latitude) <= 90


def middle_of(points: Iterable[Sequence[Any]]) -> Position | None:
    """Return the middle of the points' bounding box, which Overpass calls the centre.

    >>> middle_of([(179, -17), (-177, -16)])
    Position(longitude=-179.0, latitude=-16.5)
    """
    if not (known := [Position(float(point[0]), float(point[1])) for point in points]):
        return None
    xs, ys = zip(*known, strict=True)
    x = (min(xs) + max(xs)) / 2
    if 180 < max(xs) - min(xs) <= 360:
        eastward = [each % 360 for each in xs]
        if max(eastward) - min(eastward) < 180:  # the shape lies across the antimeridian
            x = ((min(eastward) + max(eastward)) / 2 + 180) % 360 - 180
    return Position(round(x, 7), round((min(ys) + max(ys)) / 2, 7))


def feature_position(feature: _Object, crs: str) -> Position | None:
    """Return a GeoJSON feature's position. Web Mercator becomes degrees, and other systems stay."""
    points = _points(feature.get("geometry") or {})
    return middle_of(map(_from_web_mercator, points) if _WEB_MERCATOR.search(crs) else points)


def _points(shape: Any) -> Iterator[Sequence[Any]]:
    if isinstance(shape, dict):
        yield from _points(shape.get("coordinates") or shape.get("geometries") or [])
    elif shape and not isinstance(shape[0], list | dict):
        yield shape
    else:
        for part in shape:
            yield from _points(part)


def _from_web_mercator(point: Sequence[Any]) -> Position:
    x, y = (float(metres) / _EQUATOR_RADIUS for metres in point[:2])
    return Position(math.degrees(x), math.degrees(math.atan(math.sinh(y))))


class ElementPositions:
    """The positions of an Overpass reply's elements, whichever `out` statement wrote them."""

    def __init__(self, elements: list[Any]) -> None:
        self._elements = {
            f"{each.get('type')}/{each.get('id')}": each
            for each in elements
            if isinstance(each, dict) and each.get("type") != "relation"  # which may hold itself
        }
        self._known: dict[str, Position | None] = {}

    def of(self, element: _Object) -> Position | None:
        """Return the middle of an element, or None if the reply does not place it."""
        return middle_of(filter(None, self._points(element)))

    def _points(self, element: _Object) -> Iterator[Sequence[Any] | None]:
        if (at := element.get("center") or element).get("lat") is not None:
            yield at["lon"], at["lat"]
        elif isinstance(shape := element.get("geometry"), dict):  # made by `convert`
            yield from _points(shape)
        elif shape:
            yield from ((at["lon"], at["lat"]) for at in shape if at)
        elif box := element.get("bounds"):
            yield from ((box["minlon"], box["minlat"]), (box["maxlon"], box["maxlat"]))
        else:
            yield from (self._of_id(f"node/{node}") for node in element.get("nodes", ()))
            for member in element.get("members", ()):
                own = list(self._points(member))
                yield from own or [self._of_id(f"{member['type']}/{member['ref']}")]

    def _of_id(self, element_id: str) -> Position | None:
        if element_id not in self._known:
            self._known[element_id] = self.of(self._elements.get(element_id, {}))
        return self._known[element_id]
