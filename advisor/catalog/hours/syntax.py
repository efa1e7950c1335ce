"""Converting a cell of opening hours to OpenStreetMap's syntax, whichever way it was written."""

import re

from advisor.catalog.hours.written import translate_hours

_OSM_DAY = re.compile(r"\b(?:Mo|Tu|We|Th|Fr|Sa|Su)\b")
_TWELVE_HOURS = re.compile(r"\d ?[ap]\.?m\b", re.IGNORECASE)
# To a mapper "9:00-5:00" ends at dawn, and to anyone else in the afternoon.
_SHORT_END = re.compile(r"(?<!\d)(\d|1[0-2]):\d\d ?- ?([1-9]):\d\d(?! ?[ap])", re.IGNORECASE)
_LONGEST = 1_000  # characters


def osm_hours(cell: str) -> str | None:
    """Return a cell in OpenStreetMap's syntax, or None if its meaning is not certain.

    >>> osm_hours("Mo-Fr 09:00-17:00"), osm_hours("Sat & Sun 9am-5pm"), osm_hours("Mon 9-5")
    ('Mo-Fr 09:00-17:00', 'Sa,Su 09:00-17:00', None)
    """
    from opening_hours import validate

    if not cell or len(cell) > _LONGEST or _is_ambiguous(cell):
        return None
    if validate(cell):
        return cell
    is_broken_osm = _OSM_DAY.search(cell) and not _TWELVE_HOURS.search(cell)
    hours = None if is_broken_osm else translate_hours(cell)
    return hours if hours and validate(hours) else None


def _is_ambiguous(cell: str) -> bool:
    if cell.replace("-", "").isdigit():
        return True
    return any(int(end) <= int(start) for start, end in _SHORT_END.findall(cell))
