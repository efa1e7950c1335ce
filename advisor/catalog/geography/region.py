"""Where on Earth a catalog's items are, and what time it is there."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from advisor.catalog.arrays import Floats
from advisor.catalog.attribute import Kind
from advisor.catalog.cells.text import is_blank
from advisor.catalog.geography.distances import Point
from advisor.catalog.quantities.amounts import read_amounts

if TYPE_CHECKING:
    from zoneinfo import ZoneInfo

    from advisor.catalog.kinds.text import TextColumn

AXES = ("latitude", "longitude")


class Region:
    """The coordinates and the time zone of a catalog's items.

    The coordinates are read from the columns that are only shown, when they are first needed.
    """

    def __init__(self, details: Mapping[str, "TextColumn"] | None = None, zone: str = "") -> None:
        self._stated_zone = zone
        self._axes = [
            [c for c in (details or {}).values() if axis in c.attribute.label.split()]
            for axis in AXES
        ]

    @property
    def has_axes(self) -> bool:
        """Whether there are columns named for the latitude and the longitude."""
        return all(self._axes)

    @cached_property
    def degrees(self) -> tuple[Floats | None, ...]:
        """The latitudes and the longitudes; None for either that no column holds as numbers."""
        read = ((_degrees(column) for column in columns) for columns in self._axes)
        return tuple(next((own for own in axis if own is not None), None) for axis in read)

    @cached_property
    def points(self) -> Floats | None:
        """Each item's latitude and longitude, or NaN; None if no item has coordinates."""
        north, east = self.degrees
        if north is None or east is None:
            return None
        # Exports often write 0,0 for a place that they could not find.
        is_known = (abs(north) <= 90) & (abs(east) <= 360) & ((north != 0) | (east != 0))
        points = np.where(is_known[:, np.newaxis], np.column_stack([north, east]), np.nan)
        return points if is_known.any() else None

    @cached_property
    def centre(self) -> Point | None:
        """The position of the item with the median longitude."""
        return self._point_at_quantile(0.5)

    @cached_property
    def zone(self) -> "ZoneInfo | None":
        """The schema's time zone, or else that of the coordinates; None for the machine's."""
        from zoneinfo import ZoneInfo

        return ZoneInfo(self._stated_zone) if self._stated_zone else _zone_at(self.centre)

    def local_time(self, seconds: float) -> datetime:
        """Convert seconds since 1970 to the region's wall-clock time, to the minute."""
        time = datetime.fromtimestamp(seconds, self.zone)
        return time.replace(second=0, microsecond=0, tzinfo=None, fold=0)

    def has_one_time(self, seconds: float) -> bool:
        """Return whether clocks agree across the region, but for a few stray items."""
        ends = () if self._stated_zone else map(self._point_at_quantile, (0.02, 0.5, 0.98))
        return len({datetime.fromtimestamp(seconds, _zone_at(e)).utcoffset() for e in ends}) <= 1

    def _point_at_quantile(self, share: float) -> Point | None:
        """Return the position of the item at a quantile of the longitudes."""
        if self.points is None:
            return None
        known = self.points[~np.isnan(self.points[:, 0])]
        north, east = known[known[:, 1].argsort()[round(share * (len(known) - 1))]].tolist()
        return north, (east + 180) % 360 - 180


def _degrees(column: "TextColumn") -> Floats | None:
    cells = ["" if is_blank(text, Kind.NUMBER) else text for text in column.texts.unpack()]
    amounts = read_amounts(cells, "," if any("," in cell for cell in cells) else ".")
    return np.array(amounts.numbers) if amounts else None


def _zone_at(point: Point | None) -> "ZoneInfo | None":
    """Return the time zone at a point.

    The opening-hours library has a map of zones, but shows one only on the times that it returns.
    """
    from zoneinfo import ZoneInfo

    from opening_hours import OpeningHours

    change = OpeningHours("10:00-12:00", coords=point).next_change() if point else None
    return change.tzinfo if change and isinstance(change.tzinfo, ZoneInfo) else None
