"""Hours as people write them in a spreadsheet: "Mon-Fri 9am-5pm, closed Sunday"."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from advisor.catalog.data_files import word_list

OSM_DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_EVERY_DAY = list(OSM_DAYS)
_HALF_STARTS = {"a": 0, "p": 12}
_TIME = r"(\d{1,2})(?:[:.]([0-5]\d))? ?(?:([ap])\.?(?:m\.?)?(?![a-z]))?"


class _Clock(NamedTuple):
    hour: str
    minute: str
    half: str  # "a", "p" or empty


class _Group(NamedTuple):
    kind: str  # "days", "times" or "closed"
    parts: list[str]


def translate_hours(cell: str) -> str | None:
    """Translate a cell to OpenStreetMap's syntax, or return None if any of it is unclear.

    >>> translate_hours("11-3pm, 6pm to midnight (Fri-Sat)")
    'Fr,Sa 11:00-15:00,18:00-24:00'
    >>> translate_hours("Sat 9am-5pm or by appointment") is None
    True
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
    """Split a cell into runs of days, of times and of "closed"."""
    text = " ".join(cell.lower().split())
    for word, time in word_list("times")["cells"]["clock"].items():
        text = re.sub(rf"(?:12(?::00)? ?)?(?<![a-z]){word}\b", time, text)
    found, at = [], 0
    while at < len(text):
        if not (match := _pattern().match(text, at)):
            raise ValueError(text[at:])
        at = match.end()
        if match["times"]:
            start, end = _Clock(*match.groups("")[1:4]), _Clock(*match.groups("")[4:7])
            found.append(_Group("times", [_time_range(start, end)]))
        elif match["days"]:
            found.append(_Group("days", _day_range(*match.groups("")[8:10])))
        elif match["all_day"]:
            found.append(_Group("times", ["00:00-24:00"]))
        elif match["closed"]:
            found.append(_Group("closed", []))
    runs = groupby(found, key=lambda group: group.kind)
    return [_Group(kind, [part for group in run for part in group.parts]) for kind, run in runs]


def _rules(groups: list[_Group]) -> list[tuple[list[str], list[str]]]:
    """Pair each run of days with its times, which may stand before it or after it."""
    if groups and groups[0].kind == "times" and all(g.kind != "days" for g in groups[1:2]):
        groups = [_Group("days", _EVERY_DAY), *groups]
    rules = []
    for first, second in zip(groups[::2], groups[1::2], strict=True):
        days, times = (first, second) if first.kind == "days" else (second, first)
        if days.kind != "days":
            raise ValueError("times without days")
        rules.append((days.parts, times.parts))
    return rules


def _day_range(first: str, last: str) -> list[str]:
    days = _days()[first]
    if last:
        (start,), (end,) = days, _days()[last]
        days = [(start + step) % 7 for step in range((end - start) % 7 + 1)]
    return [OSM_DAYS[day] for day in days]


def _time_range(start: _Clock, end: _Clock) -> str:
    """Spell a range of times on the 24-hour clock. Raise ValueError if it is ambiguous."""
    hours = _twelve_hour_range(start, end) if end.half else _twenty_four_hour_range(start, end)
    if hours is None:
        raise ValueError("morning or evening")
    first, last = hours
    closing = f"{last:02}:{end.minute or '00'}".replace("00:00", "24:00")
    return f"{first:02}:{start.minute or '00'}-{closing}"


def _twelve_hour_range(start: _Clock, end: _Clock) -> tuple[int, int] | None:
    first, last = int(start.hour), int(end.hour)
    is_sure = start.half or end.half == "p" or first < last % 12
    if max(first, last) > 12 or not is_sure:
        return None
    last = last % 12 + _HALF_STARTS[end.half]
    # A start with no half of its own is the one that gives the shorter day: "5-10pm".
    options = [first % 12 + _HALF_STARTS[half] for half in start.half or "ap"]
    return min(options, key=lambda option: (last - option - 1) % 24), last


def _twenty_four_hour_range(start: _Clock, end: _Clock) -> tuple[int, int] | None:
    first, last = int(start.hour), int(end.hour)
    if start.half or max(first, last) > 24:
        return None
    is_padded = end.hour.startswith("0") or (start.hour.startswith("0") and first < last)
    return (first, last) if max(first, last) > 12 or is_padded else None
