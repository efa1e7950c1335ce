"""Downloading a town's restaurants: Nominatim finds the town, and Overpass what is in it."""

import time
from collections.abc import Callable
from typing import Any

from advisor.catalog.openstreetmap.geocoding import Place, find_place
from advisor.catalog.openstreetmap.service import MapService, printable
from advisor.errors import AdvisorError

NOMINATIM_URL = "https://nominatim.openstreetmap.org/search"
OVERPASS_URL = "https://overpass-api.de/api/interpreter"

SEARCH_SECONDS = 30
QUERY_SECONDS = 90
# Overpass may hold a query in its queue before the query's own time starts.
QUEUE_SECONDS = 30


def fetch_restaurants(
    place: str,
    *,
    nominatim: str = NOMINATIM_URL,
    overpass: str = OVERPASS_URL,
    wait: Callable[[float], None] = time.sleep,
) -> tuple[str, dict[str, Any]]:
    """Return a place's full name, and the Overpass reply that lists its named places to eat.

    The data is under the ODbL: whoever shows it must credit the OpenStreetMap contributors.
    """
    geocoder = MapService("Nominatim", nominatim, SEARCH_SECONDS, wait)
    database = MapService("Overpass", overpass, QUERY_SECONDS + QUEUE_SECONDS, wait)
    if not place.strip():
        raise AdvisorError('The name of the place is empty. Give a town, such as "Berkeley".')
    found = find_place(place.strip(), geocoder)
    reply = database.post(data=_query(found))
    if not isinstance(reply, dict):
        raise database.unexpected_reply()
    # A query that runs out of time or memory still gets a 200, with only part of the result.
    if "error" in str(reply.get("remark")).lower():
        cause = f"did not finish the query ({printable(reply['remark'])})"
        raise database.failure(cause, "Choose a smaller place, try again later")
    elements = reply.get("elements")
    if not isinstance(elements, list) or not all(isinstance(each, dict) for each in elements):
        raise database.unexpected_reply()
    if not elements:
        raise AdvisorError(
            f"OpenStreetMap has no named restaurants, cafés or fast food in {found.name}. "
            "Try a larger town nearby."
        )
    return found.name, reply


def _query(place: Place) -> str:
    """Write Overpass QL from constants and parsed numbers alone, so that no text can alter it."""
    if place.has_boundary:
        element = "way" if place.osm_type == "way" else "rel"
        area, within = f"{element}({place.osm_id:d});map_to_area->.place;", "area.place"
    else:
        area, within = "", f"around:{place.radius:d},{place.lat:.7f},{place.lon:.7f}"
    return (
        f"[out:json][timeout:{QUERY_SECONDS}];{area}"
        f'nwr["amenity"~"^(restaurant|cafe|fast_food)$"]["name"]({within});'
        "out center tags;"
    )
