"""The column of each item's distance from the user."""

from dataclasses import replace

from advisor.catalog.attribute import Kind
from advisor.catalog.contents import Contents
from advisor.catalog.geography.distances import kilometres_from
from advisor.catalog.geography.region import AXES, Region
from advisor.catalog.kinds import NumberColumn
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.semantics.meaning import Meaning, Measure
from advisor.errors import AdvisorError

DISTANCE = "distance from here"


def with_distance(contents: Contents, latitude: float, longitude: float) -> Contents:
    """Add the straight-line distance in km from a point, as the second attribute to ask about."""
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise AdvisorError(
            f"{latitude},{longitude} is not on Earth. Give the latitude first, from -90 to 90."
        )
    region = Region(contents.details)
    for axis, degrees in zip(AXES, region.degrees, strict=True):
        if degrees is None:
            raise AdvisorError(
                f"Distances need a column of decimal degrees named {axis}, and this catalog has "
                "none."
            )
    if region.points is None:
        raise AdvisorError("No item of this catalog has coordinates, so there are no distances.")
    distances = kilometres_from(region.points, (latitude, longitude)).round(2)

    meaning = Meaning("distance", Measure.LENGTH, better="less")
    described = ColumnSchema(Role.ASK, Kind.NUMBER, "distance", unit="km", meaning=meaning)
    entries = [
        (name, column) for name, column in contents.schema.columns.items() if name != DISTANCE
    ]
    asked = [position for position, (_, column) in enumerate(entries) if column.role is Role.ASK]
    entries.insert(asked[0] + 1 if asked else 0, (DISTANCE, described))
    columns = {
        **contents.columns,
        DISTANCE: NumberColumn(described.attribute(DISTANCE), distances),
    }
    return replace(
        contents, schema=replace(contents.schema, columns=dict(entries)), columns=columns
    )
