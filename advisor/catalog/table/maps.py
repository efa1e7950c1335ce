"""Reading places on a map: GeoJSON, and replies of OpenStreetMap's Overpass API."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from advisor.catalog.table import limits
from advisor.catalog.table.cells import Table
from advisor.catalog.table.geometry import ElementPositions, Position, feature_position
from advisor.catalog.table.records import flatten_record, table_from_records
from advisor.catalog.table.values import clean
from advisor.errors import AdvisorError

OSM_CREDIT = "© OpenStreetMap contributors, ODbL"

_Object = dict[str, Any]
_NOT_DEGREES = (
    "Left out the positions, which are not longitude and latitude in degrees. For distances, "
    "export the file in WGS 84, as with: ogr2ogr -t_srs EPSG:4326 new.geojson old.geojson"
)


class _MapRecord(NamedTuple):
    id: object
    position: Position | None
    tags: object


def is_geojson(document: object) -> bool:
    """Return whether parsed JSON is a GeoJSON feature or a collection of them."""
    return isinstance(document, dict) and (
        document.get("type") == "FeatureCollection"
        or (document.get("type") == "Feature" and "geometry" in document)
    )


def is_overpass(document: _Object) -> bool:
    """Return whether parsed JSON is an Overpass reply."""
    if not isinstance(elements := document.get("elements"), list):
        return False
    first = elements[0] if elements and isinstance(elements[0], dict) else {}
    return not elements or "osm3s" in document or first.get("type") in ("node", "way", "relation")


def read_geojson(document: _Object, name: str) -> Table:
    """Read GeoJSON as a table with a row for each feature: its id, position and properties."""
    features = document.get("features", [document] if "geometry" in document else [])
    about = " ".join(value for value in document.values() if isinstance(value, str))
    from_osm = re.search("openstreetmap|overpass", about, re.IGNORECASE)
    read = partial(_feature, str(document.get("crs")))
    return _table(features, read, name, OSM_CREDIT if from_osm else "")


def read_overpass(document: _Object, name: str) -> Table:
    """Read an Overpass reply as a table with a row for each tagged element."""
    if "error" in (remark := clean(str(document.get("remark", "")))).lower():
        raise AdvisorError(
            f'{name} is incomplete. Overpass says: "{remark}". Try later, or a smaller area.'
        )
    elements = document["elements"]
    return _table(elements, partial(_element, ElementPositions(elements)), name, OSM_CREDIT)


def _element(positions: ElementPositions, element: _Object) -> _MapRecord:
    if not element.get("tags"):  # such as the corners of a building
        return _MapRecord(None, None, {})
    return _MapRecord(f"{element['type']}/{element['id']}", positions.of(element), element["tags"])


def _feature(crs: str, feature: _Object) -> _MapRecord:
    position = feature_position(feature, crs)
    return _MapRecord(feature.get("id"), position, feature.get("properties") or {})


def _places(items: Any, read: Callable[[_Object], _MapRecord], name: str) -> Iterator[_MapRecord]:
    for number, item in enumerate(items if isinstance(items, list) else [items], 1):
        try:
            yield read(item)
        except (AttributeError, LookupError, TypeError, ValueError, ArithmeticError) as error:
            raise AdvisorError(
                f"{name}, record {number}: not a well-formed place. Export the file again."
            ) from error
        except RecursionError as error:
            raise limits.too_deep_error(name) from error


def _table(items: Any, read: Callable[[_Object], _MapRecord], name: str, credit: str) -> Table:
    places = list(_places(items, read, name))
    # There are thousands of coordinate systems, but only degrees stay within the range of degrees.
    in_degrees = [place.position.is_in_degrees for place in places if place.position]
    is_projected = 2 * sum(in_degrees) < len(in_degrees)
    rows = list(_records(places, name, with_positions=not is_projected))
    if not any(rows):
        raise AdvisorError(f"{name} holds no places. Ask for a larger area, or other kinds.")
    if 2 * sum("name" in row for row in rows) > sum(map(bool, rows)):
        rows = [row if "name" in row else {} for row in rows]  # left empty, to keep the numbering
    counts = Counter(key for row in rows for key in row)
    order = sorted(counts, key=lambda key: (key != "id", key != "name", -counts[key]))
    rows[0] = dict.fromkeys(order, "") | rows[0]
    notes = (_NOT_DEGREES,) if is_projected else ()
    return replace(table_from_records(rows, name), credit=credit, notes=notes)


def _records(
    places: list[_MapRecord], name: str, *, with_positions: bool
) -> Iterator[dict[str, str]]:
    spellings = {key: key for key in ("id", "name", "latitude", "longitude")}
    for number, (place_id, position, tags) in enumerate(places, 1):
        own = {"id": place_id}
        if position and with_positions:
            own |= {"latitude": position.latitude, "longitude": position.longitude}
        row = {key: text for key, text in flatten_record(own, name, number).items() if text}
        for key, text in flatten_record(tags, name, number).items():
            key = spellings.setdefault(clean(key).casefold(), key)  # mappers write FIXME and fixme
            if text and row.get("id" if key == "@id" else key) != text:
                row[f"properties.{key}" if key in row else key] = text
        yield row
