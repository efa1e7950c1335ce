"""Hours as people write them in a spreadsheet: "Mon-Fri 9am-5pm, closed Sunday"."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from advisor.catalog.shipped import word_list

OSM_DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_EVERY_DAY = list(OSM_DAYS)
_TIME = r"(\d{1,2})(?:[:.]([0-5]\d))? ?(?:([ap])\.?(?:m\.?)?(?![a-z]))?"


class _Group(NamedTuple):
    kind: str  # "days", "times" or "closed"
    parts: list[str]


def translated(cell: str) -> str | None:
    """The cell in OpenStreetMap's syntax; None if any of it is unknown or has two readings.

    >>> translated("11-3pm, 6pm to midnight (Fri-Sat)"), translated("Sat 9am-5pm or by appointment")
    ('Fr,Sa 11:00-15:00,18:00-24:00', None)
    """
    try:
        rules = _rules(_groups(cell))
    except ValueError:
        return None
    closed = {day for days, times in rules if not times for day in days}
    opened = [([day for day in days if day not in closed], times) for days, times in rules if times]
    days = [day for own, _ in opened for day in own]
    if len(days) > len(set(days)):  # a second mention may add to the first, or replace it
        return None
    return ", ".join(f"{','.join(own)} {','.join(times)}" for own, times in opened if own) or None


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


@cache
def _days() -> dict[str, list[int]]:
    listed = word_list("times")["cells"]["days"]
    return {word: list(map(int, days)) for days, words in listed.items() for word in words}


@cache
def _pattern() -> re.Pattern[str]:
    words = word_list("times")["cells"]
    day, to = rf"({_any_of(_days())})(?![a-z])\.?", f" ?{_any_of(words['to'])} ?"
    return re.compile(
        rf"(?P<times>{_TIME}{to}{_TIME})(?!\d)|(?P<days>{day}(?:{to}{day})?)"
        rf"|(?P<all_day>{_any_of(words['all_day'])})|(?P<closed>{_any_of(words['closed'])})\b"
        rf"|{_any_of(words['idle'])}\b|[\s,;:&/|().–-]"
    )


def _groups(cell: str) -> list[_Group]:
    """The runs of days, of times and of "closed"."""
    text = " ".join(cell.lower().split())
    for word, time in word_list("times")["cells"]["clock"].items():
        text = re.sub(rf"(?:12(?::00)? ?)?(?<![a-z]){word}\b", time, text)
    found, at = [], 0
    while at < len(text):
        if not (match := _pattern().match(text, at)):
            raise ValueError(text[at:])
        at = match.end()
        if match["times"]:
            found.append(_Group("times", [_time_range(*match.groups("")[1:7])]))
        elif match["days"]:
            found.append(_Group("days", _day_range(*match.groups("")[8:10])))
        elif match["all_day"]:
            found.append(_Group("times", ["00:00-24:00"]))
        elif match["closed"]:
            found.append(_Group("closed", []))
    runs = groupby(found, key=lambda group: group.kind)
    return [_Group(kind, [part for group in run for part in group.parts]) for kind, run in runs]


def _rules(groups: list[_Group]) -> list[tuple[list[str], list[str]]]:
    """Each run of days with its times, which may stand before it or after it."""
    if groups and groups[0].kind == "times" and all(g.kind != "days" for g in groups[1:2]):
        groups = [_Group("days", _EVERY_DAY), *groups]
    rules = []
    for pair in zip(groups[::2], groups[1::2], strict=True):
        (days,) = (group for group in pair if group.kind == "days")
        rules.append((days.parts, pair[pair[0] is days].parts))
    return rules


def _day_range(first: str, last: str) -> list[str]:
    days = _days()[first]
    if last:
        (start,), (end,) = days, _days()[last]
        days = [(start + step) % 7 for step in range((end - start) % 7 + 1)]
    return [OSM_DAYS[day] for day in days]


def _time_range(*parts: str) -> str:
    """From the hour, the minute and the "a" or "p" of each end."""
    (hour, minute, half), (last_hour, last_minute, last_half) = parts[:3], parts[3:]
    start, end = int(hour), int(last_hour)
    if last_half:
        is_sure = max(start, end) <= 12 and bool(half or last_half == "p" or start < end % 12)
        end = end % 12 + 12 * (last_half == "p")
        # A start with no half of its own is the one that gives the shorter day: "5-10pm".
        starts = [start % 12 + 12 * (half == "p")] if half else [start % 12, start % 12 + 12]
        start = min(starts, key=lambda option: (end - option - 1) % 24)
    else:
        is_padded = last_hour.startswith("0") or (hour.startswith("0") and start < end)
        is_sure = not half and max(start, end) <= 24 and (max(start, end) > 12 or is_padded)
    if not is_sure:
        raise ValueError("morning or evening")
    closing = f"{end:02}:{last_minute or '00'}".replace("00:00", "24:00")
    return f"{start:02}:{minute or '00'}-{closing}"
