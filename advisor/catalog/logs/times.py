"""Dates and times as people write them."""

import math
import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone

from dateutil import parser

# Amazon's "09 13, 2009" too.
_YEAR_LAST = re.compile(r"(\d\d?)[./ -](\d\d?)(?:[./-]|, )(\d{4}|(?<!-)\d\d)(?!\d),?")
_NAMED_MONTH = re.compile(r"(?=.*\b\d{4}\b)(?=.*\b[A-Za-z]{3})|\d\d-[A-Za-z]{3}-\d\d\b")
_YEAR_FIRST = re.compile(r"\d{4}[-.]\d\d[-.]\d\d\b")
_LONE_DIGIT = re.compile(r"(?<![\d.])(\d)(?!\d)")
_NEXT_CENTURY = 70  # a year of two digits below this is after 2000
COMPACT_DATE = re.compile(r"((?:19|20)\d\d[01]\d[0-3]\d)([0-2]\d[0-5]\d(?:[0-5]\d)?)?")
# In "GMT+0100 (CET)", dateutil would turn the sign around.
_NAMED_OFFSET = re.compile(r"(?:GMT|UTC) ?([-+][\d:]+)(?: \(.*\))?$")
# Hours from UTC. Other abbreviations, such as IST, stand for several zones.
_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_ZONES |= {"CET": 1, "CEST": 2}


def read_times(texts: Sequence[str], *, day_first: bool | None = None) -> list[float]:
    """Read dates as seconds since 1970, with NaN for what is no date or is ambiguous.

    Unless `day_first` is given, the dates must show whether the day or the month is first.

    >>> read_times(["2/1/1970", "13/1/1970"]), read_times(["2/1/1970"])
    ([86400.0, 1036800.0], [nan])
    >>> read_times(["1/2/70 12:01 AM"], day_first=False)
    [86460.0]
    >>> read_times(["2 Jan 1970", "January 2, 1970 12:01 AM", "02-Jan-1970", "soon 1970"])
    [86400.0, 86460.0, 86400.0, nan]
    """
    if day_first is None:
        dates = {date.group(1, 2) for text in texts if (date := _YEAR_LAST.match(text))}
        first, second = (any(int(date[at]) > 12 for date in dates) for at in (0, 1))
        day_first = None if first == second else first
    return [_seconds(_year_first(text, day_first)) for text in texts]


def _year_first(text: str, day_first: bool | None) -> str:
    if not (date := _YEAR_LAST.match(text)):
        return text
    if day_first is None:
        return ""
    day, month = date.group(1, 2) if day_first else date.group(2, 1)
    century = "20" if int(date[3]) < _NEXT_CENTURY else "19"
    year = date[3] if len(date[3]) == 4 else century + date[3]
    return f"{year}-{month:0>2}-{day:0>2}{text[date.end() :]}"


def _seconds(text: str) -> float:
    try:
        moment = _moment(text)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    except (ValueError, OverflowError):
        return math.nan


def _moment(text: str) -> datetime:
    if text.isdigit():  # Python would find a date in some timestamps
        compact = COMPACT_DATE.fullmatch(text)
        return datetime.fromisoformat(f"{compact[1]}T{compact[2] or '00'}" if compact else "")
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        padded = _LONE_DIGIT.sub(r"0\1", text.replace("/", "-").removesuffix(" UTC"))
    try:
        return datetime.fromisoformat(padded)
    except ValueError:
        # dateutil is slow, and would make a date of any number.
        if not (_YEAR_FIRST.match(padded) or _NAMED_MONTH.match(padded)):
            raise
    plain = _NAMED_OFFSET.sub(r"\1", text)
    moment: datetime = parser.parse(plain, default=datetime(1970, 1, 1), tzinfos=_zone)
    return moment


def _zone(name: str | None, offset: int | None) -> timezone:
    """Return a time zone, and refuse an unknown name, which dateutil would drop."""
    if offset is not None or not name:
        return timezone(timedelta(seconds=offset or 0))
    if name not in _ZONES:
        raise ValueError(name)
    return timezone(timedelta(hours=_ZONES[name]))
