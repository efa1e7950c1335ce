"""Places on a map: GeoJSON, and replies of OpenStreetMap's Overpass API."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from advisor.catalog.table import limits
from advisor.catalog.table.cells import Table
from advisor.catalog.table.records import flattened, table_from_records
from advisor.catalog.table.values import clean
from advisor.errors import AdvisorError

OSM_CREDIT = "© OpenStreetMap contributors, ODbL"

_Object = dict[str, Any]
_Place = tuple[_Object, object]  # its id and position, and its tags or properties


def is_geojson(document: object) -> bool:
    return isinstance(document, dict) and (
        document.get("type") == "FeatureCollection"
        or (document.get("type") == "Feature" and "geometry" in document)
    )


def is_overpass(document: _Object) -> bool:
    if not isinstance(elements := document.get("elements"), list):
        return False
    first = elements[0] if elements and isinstance(elements[0], dict) else {}
    return not elements or "osm3s" in document or first.get("type") in ("node", "way", "relation")


def read_geojson(document: _Object, name: str) -> Table:
    features = document.get("features", [document] if "geometry" in document else [])
    about = " ".join(value for value in document.values() if isinstance(value, str))
    from_osm = re.search("openstreetmap|overpass", about, re.IGNORECASE)
    return _table(features, _feature, name, OSM_CREDIT if from_osm else "")


def read_overpass(document: _Object, name: str) -> Table:
    if "error" in (remark := clean(str(document.get("remark", "")))).lower():
        raise AdvisorError(
            f'{name} is incomplete. Overpass says: "{remark}". Try later, or a smaller area.'
        )
    return _table(document["elements"], _element, name, OSM_CREDIT)


def _element(element: _Object) -> _Place | None:
    if not element.get("tags"):  # such as the corners of a building
        return None
    at = element.get("center") or element
    position = {"latitude": at.get("lat"), "longitude": at.get("lon")}
    return {"id": f"{element['type']}/{element['id']}", **position}, element["tags"]


def _feature(feature: _Object) -> _Place:
    own = {"id": feature.get("id")}
    if points := list(_points(feature.get("geometry") or {})):
        # The middle of the bounding box, which is also what Overpass calls the centre.
        corners = np.array(points, dtype=float).reshape(len(points), 2)
        middle = ((corners.min(axis=0) + corners.max(axis=0)) / 2).round(7)
        own |= {"latitude": middle[1], "longitude": middle[0]}
    return own, feature.get("properties") or {}


def _points(shape: Any) -> Iterator[list[float]]:
    if isinstance(shape, dict):
        yield from _points(shape.get("coordinates") or shape.get("geometries") or [])
    elif shape and not isinstance(shape[0], list | dict):
        yield shape[:2]
    else:
        for part in shape:
            yield from _points(part)


def _table(items: Any, read: Callable[[_Object], _Place | None], name: str, credit: str) -> Table:
    rows: list[dict[str, str]] = []
    spellings: dict[str, str] = {key: key for key in ("id", "name", "latitude", "longitude")}
    for number, item in enumerate(items if isinstance(items, list) else [items], 1):
        try:
            own, tags = read(item) or ({}, {})
        except (AttributeError, LookupError, TypeError, ValueError, ArithmeticError) as error:
            raise AdvisorError(
                f"{name}, record {number}: not a well-formed place. Export the file again."
            ) from error
        except RecursionError as error:
            raise limits.too_deep(name) from error
        row = {key: text for key, text in flattened(own, name, number).items() if text}
        for key, text in flattened(tags, name, number).items():
            key = spellings.setdefault(clean(key).casefold(), key)  # mappers write FIXME and fixme
            if text and row.get("id" if key == "@id" else key) != text:
                row[f"properties.{key}" if key in row else key] = text
        rows.append(row)
    if not any(rows):
        raise AdvisorError(f"{name} holds no places. Ask for a larger area, or other kinds.")
    if 2 * sum("name" in row for row in rows) > sum(map(bool, rows)):
        rows = [row if "name" in row else {} for row in rows]  # left empty, to keep the numbering
    counts = Counter(key for row in rows for key in row)
    order = sorted(counts, key=lambda key: (key != "id", key != "name", -counts[key]))
    rows[0] = dict.fromkeys(order, "") | rows[0]
    return replace(table_from_records(rows, name), credit=credit)
