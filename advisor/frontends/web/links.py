"""An item's sites, phone numbers, map and picture. Only http, https and tel get through."""

import math
import re
from urllib.parse import quote, urlsplit

from advisor.catalog import Catalog, Item
from advisor.frontends.web.models import Link

_MAP = "https://www.openstreetmap.org"
_BETWEEN_URLS = re.compile(r"\s*[\s,;|]\s*(?=https?://)")
_BETWEEN_NUMBERS = re.compile(r"\s*[,;|]\s*")
_PHONE = re.compile(r"\+?[\d ()./-]+", re.ASCII)
_PHONE_DIGITS = range(5, 16)


def links_in(cell: str, topic: str, label: str) -> list[Link]:
    """Return the links in a cell of sites or phone numbers; none unless all of them are valid."""
    if topic == "website":
        links = list(map(_site, _BETWEEN_URLS.split(cell)))
    elif topic == "phone" and "fax" not in label:
        links = list(map(_phone, _BETWEEN_NUMBERS.split(cell)))
    else:
        return []
    return list(filter(None, links)) if all(links) else []


def image_of(item: Item) -> str | None:
    """Return the address of the item's first picture, if a browser may safely load it."""
    site = _site(_BETWEEN_URLS.split(item.image or "")[0])
    return site.url if site else None


def map_link(item: Item, address: str, catalog: Catalog) -> Link | None:
    """Link to OpenStreetMap at the item's coordinates, or else to its search for the address."""
    points, row = catalog.region.points, catalog.row_of(item.id)
    if points is not None and row is not None and not math.isnan(points[row, 0]):
        north, east = (f"{degrees:.5f}" for degrees in points[row])
        url = f"{_MAP}/?mlat={north}&mlon={east}#map=17/{north}/{east}"
    elif address:
        url = f"{_MAP}/search?query={quote(_with_places(address, item, catalog))}"
    else:
        return None
    return Link(kind="map", label="Map", url=url)


def _with_places(address: str, item: Item, catalog: Catalog) -> str:
    """Add to a street address the town or country that the item has in other columns."""
    columns = catalog.contents.schema.columns
    places = (cell for name, cell in item.values.items() if columns[name].meaning.topic == "place")
    return ", ".join([address, *(p for p in places if isinstance(p, str) and p not in address)])


def _site(text: str) -> Link | None:
    url = f"https://{text}" if text.startswith("www.") else text
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    # A browser reads a backslash as a slash, and would go to another host than the label names.
    is_plain = url.isprintable() and not re.search(r"[\\ ]", parts.netloc)
    if parts.scheme not in ("http", "https") or not parts.hostname or not is_plain:
        return None
    return Link(kind="site", label=parts.hostname.removeprefix("www."), url=url)


def _phone(text: str) -> Link | None:
    # In "+44 (0)20 …", the nought is only for callers at home.
    dialled = re.sub(r"(?<=[\d ])\(0\)|[^+\d]", "", text)
    if not _PHONE.fullmatch(text) or len(dialled.lstrip("+")) not in _PHONE_DIGITS:
        return None
    return Link(kind="phone", label=text, url=f"tel:{dialled}")
