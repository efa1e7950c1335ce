"""Where items are: their street address, and their distance from the user."""

from dataclasses import replace

import numpy as np

from advisor.catalog.amounts import read_amounts
from advisor.catalog.attribute import Kind
from advisor.catalog.coding import attribute_of
from advisor.catalog.columns import Floats, NumberColumn
from advisor.catalog.contents import Contents
from advisor.catalog.kinds import is_blank
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.table import Cells, Table
from advisor.errors import AdvisorError

DISTANCE = "distance from here"
EARTH_RADIUS_KM = 6371.009
_NUMBER, _STREET = "addr:housenumber", "addr:street"


def with_address(table: Table) -> Table:
    """OpenStreetMap keeps a house number apart from its street."""
    if not {_NUMBER, _STREET} <= table.columns.keys() or "address" in table.columns:
        return table
    parts = zip(table.columns[_NUMBER].by_row(), table.columns[_STREET].by_row(), strict=True)
    texts, codes = np.unique(
        [f"{number} {street}".strip() if street else "" for number, street in parts],
        return_inverse=True,
    )
    address = Cells(texts.tolist(), codes.astype(np.int32))
    columns = {
        "address" if name == _STREET else name: address if name == _STREET else cells
        for name, cells in table.columns.items()
        if name != _NUMBER
    }
    return replace(table, columns=columns)


def with_distance(contents: Contents, latitude: float, longitude: float) -> Contents:
    """Adds the straight-line distance in km, as the second thing to ask about."""
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise AdvisorError(
            f"{latitude},{longitude} is not on Earth. Give the latitude first, from -90 to 90."
        )
    north, east = (_degrees(contents, label) for label in ("latitude", "longitude"))
    # Exports often write 0,0 for a place that they could not find.
    north = np.radians(np.where((north == 0) & (east == 0), np.nan, north))
    here = np.radians(latitude)
    haversine = (
        np.sin((north - here) / 2) ** 2
        + np.cos(north) * np.cos(here) * np.sin(np.radians(east - longitude) / 2) ** 2
    )
    distances = (2 * EARTH_RADIUS_KM * np.arcsin(np.sqrt(haversine.clip(0, 1)))).round(2)
    if np.isnan(distances).all():
        raise AdvisorError("No item of this catalog has coordinates, so there are no distances.")

    described = ColumnSchema(Role.ASK, Kind.NUMBER, "distance", unit="km")
    entries = [
        (name, column) for name, column in contents.schema.columns.items() if name != DISTANCE
    ]
    asked = [position for position, (_, column) in enumerate(entries) if column.role is Role.ASK]
    entries.insert(asked[0] + 1 if asked else 0, (DISTANCE, described))
    columns = {
        **contents.columns,
        DISTANCE: NumberColumn(attribute_of(DISTANCE, described), distances),
    }
    return replace(
        contents, schema=replace(contents.schema, columns=dict(entries)), columns=columns
    )


def _degrees(contents: Contents, label: str) -> Floats:
    for name, texts in contents.details.items():
        if label in contents.schema.columns[name].label.split():
            cells = ["" if is_blank(text, Kind.NUMBER) else text for text in texts.unpack()]
            if amounts := read_amounts(cells, "," if any("," in cell for cell in cells) else "."):
                return np.array(amounts.numbers)
    raise AdvisorError(
        f"Distances need a column of decimal degrees named {label}, and this catalog has none."
    )
