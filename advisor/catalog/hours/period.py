"""A moment or a stretch of local time, and its spelling in a move."""

from datetime import datetime, timedelta
from typing import NamedTuple

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)
_LONGEST = 7 * DAY
_YEARS = range(1900, 9999)  # those that OpenStreetMap's hours are defined for


class Period(NamedTuple):
    """The local time from `start` until just before `end`. For a moment, the two are equal.

    >>> str(Period.parse("2026-03-08 13:00")), str(Period.parse("2026-03-08T19:00/2026-03-08T22"))
    ('2026-03-08T13:00', '2026-03-08T19:00/2026-03-08T22:00')
    """

    start: datetime
    end: datetime

    @classmethod
    def parse(cls, text: object) -> "Period | None":
        """Parse a period in ISO 8601 without a time zone, or return None."""
        first, _, last = str(text).partition("/")
        try:
            start, end = datetime.fromisoformat(first), datetime.fromisoformat(last or first)
        except ValueError:
            return None
        if start.tzinfo or end.tzinfo or ":" not in first or start.year not in _YEARS:
            return None
        return cls(start, end) if start <= end <= start + _LONGEST else None

    def __str__(self) -> str:
        return "/".join(end.isoformat(timespec="minutes") for end in dict.fromkeys(self))
