"""Choosing the place that a name means, from Nominatim's search results."""

from dataclasses import dataclass
from typing import Any, Self

from advisor.catalog.openstreetmap.service import MapService, printable
from advisor.errors import AdvisorError

# The lead in importance, which runs from 0 to 1, at which a place needs no region after its name.
CLEAR_LEAD = 0.1
# Nominatim's ranks up to this one are countries, states and counties.
COUNTY_RANK = 12
# How far a settlement that is mapped only as a point is taken to reach, in metres.
RADII = {
    **dict.fromkeys(["city", "municipality"], 15_000),
    **dict.fromkeys(["town", "borough"], 4_000),
    **dict.fromkeys(["village", "suburb"], 2_000),
    **dict.fromkeys(["hamlet", "quarter", "neighbourhood"], 1_000),
}
# Each may lie around a town of its name, though Nominatim ranks it as low as a town or lower.
REGIONS = {
    ("boundary", "ceremonial"),
    ("boundary", "traditional"),
    ("place", "archipelago"),
    ("place", "island"),
    ("place", "islet"),
}
# A town in the United States that has no government of its own has only a census boundary.
BOUNDARIES = {"administrative", "census", "place", "statistical"}


@dataclass(frozen=True, slots=True)
class Place:
    """A settlement or region that Nominatim found. `box` is its south, north, west and east."""

    name: str
    osm_id: int
    osm_type: str
    lat: float
    lon: float
    box: tuple[float, float, float, float]
    radius: int
    is_region: bool
    importance: float

    @classmethod
    def from_result(cls, result: dict[str, Any]) -> Self:
        """Build a place from one of Nominatim's search results."""
        lat, lon = float(result["lat"]), float(result["lon"])
        if not (abs(lat) <= 90 and abs(lon) <= 180):
            raise ValueError("not a point on Earth")
        south, north, west, east = map(float, result.get("boundingbox", (lat, lat, lon, lon)))
        return cls(
            name=printable(result["display_name"]),
            osm_id=int(result["osm_id"]),
            osm_type=result["osm_type"],
            lat=lat,
            lon=lon,
            box=(south, north, west, east),
            radius=RADII.get(result["type"], RADII["town"]),
            is_region=_is_region(result),
            importance=float(result.get("importance") or 0),
        )

    @property
    def has_boundary(self) -> bool:
        """Whether the place is mapped as an area, and not only as a point."""
        return self.osm_type in ("way", "relation")

    def surrounds(self, other: "Place") -> bool:
        """Return whether another place's centre lies in this one's bounding box."""
        south, north, west, east = self.box
        return south <= other.lat <= north and west <= other.lon <= east

    def overlaps(self, other: "Place") -> bool:
        """Return whether either place surrounds the other."""
        return self.surrounds(other) or other.surrounds(self)

    def outranks(self, other: "Place") -> bool:
        """Return whether this place is clearly more important than another."""
        return self.importance - other.importance >= CLEAR_LEAD


def find_place(name: str, nominatim: MapService) -> Place:
    """Find the one settlement, region or island that a name means."""
    results = nominatim.get(q=name, format="jsonv2", limit="10")
    if not isinstance(results, list):
        raise nominatim.unexpected_reply()
    try:
        places = [Place.from_result(result) for result in results if _is_inhabited(result)]
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise nominatim.unexpected_reply() from error
    if not places:
        raise AdvisorError(
            f'OpenStreetMap has no town or district called "{printable(name)}". '
            "Check the spelling, or try the nearest town."
        )
    # A candidate copied from the error below must settle the matter.
    places = [place for place in places if place.name.casefold() == name.casefold()] or places
    first, *others = _group_same(places)
    if others and not first[0].outranks(others[0][0]):
        candidates = [group[0].name for group in (first, *others)]
        raise AdvisorError(
            f'"{printable(name)}" could be several places:\n'
            + "".join(f"  {candidate}\n" for candidate in candidates)
            + f'Add the region after a comma, as in "{candidates[0]}".'
        )
    return _best_outline(first)


def _is_inhabited(result: dict[str, Any]) -> bool:
    category, kind = result["category"], result["type"]
    if (category, kind) in REGIONS:
        return True
    if category == "boundary":
        return kind in BOUNDARIES or _outlines_a_settlement(result)
    return category == "place" and kind in RADII


def _is_region(result: dict[str, Any]) -> bool:
    if (result["category"], result["type"]) in REGIONS:
        return not _outlines_a_settlement(result)
    return int(result.get("place_rank", COUNTY_RANK + 1)) <= COUNTY_RANK


def _outlines_a_settlement(result: dict[str, Any]) -> bool:
    """Return whether a boundary stands in for the point of a settlement, as London's does."""
    return result.get("addresstype") in RADII


def _group_same(places: list[Place]) -> list[list[Place]]:
    """Group a town's point, its boundary and its namesake county, keeping their order."""
    groups: list[list[Place]] = []
    for place in places:
        if same := next((group for group in groups if group[0].overlaps(place)), None):
            same.append(place)
        else:
            groups.append([place])
    return groups


def _best_outline(same: list[Place]) -> Place:
    """Prefer the town to the region around it, and its boundary to its point."""
    towns = [place for place in same if not place.is_region]
    best = next((town for town in towns if not same[0].outranks(town)), same[0])
    if best.has_boundary:
        return best
    return next((town for town in towns if town.has_boundary and town.surrounds(best)), best)
