"""Opening hours, and the times that a wish is about, in plain words."""

import re
from collections.abc import Sequence
from datetime import datetime

import numpy as np

from advisor.catalog import Item, Value
from advisor.catalog.data_files import word_list
from advisor.catalog.hours import Period, osm_hours
from advisor.catalog.hours.period import DAY, MINUTE
from advisor.catalog.kinds.hours import OPEN, UNKNOWN, HoursColumn
from advisor.language.generation.phrases import join_words
from advisor.moves import Constraint

_WORDS = word_list("times")
_DAWN, _NIGHT_ENDS = 6, 4  # o'clock
_DAY_ENDS = (23, 59), (0, 0)
_ENGLISH = _WORDS["told"] | {day[:2]: day for day in _WORDS["weekdays"]}
_KEYWORDS = "|".join(map(re.escape, _WORDS["told"]))
_OSM_WORD = re.compile(rf"\"[^\"]*\"|{_KEYWORDS}|\b[A-Z][a-z]\b|(\d\d?):(\d\d)| ?[-,;] ?")
_SIGNS = {"-": " to ", ",": ", ", ";": "; "}


def week_words(cell: str) -> str:
    """Put opening hours in OpenStreetMap's syntax into English. Other text is left as it is.

    >>> week_words("Mo-Fr 09:30-14:00,18:00-24:00; PH off")
    'Monday to Friday 9:30am to 2pm, 6pm to midnight; public holidays closed'
    """

    def in_english(match: re.Match[str]) -> str:
        if match[1]:
            return _clock(int(match[1]), int(match[2]))
        return str(_SIGNS.get(match[0].strip()) or _ENGLISH.get(match[0], match[0]))

    return _OSM_WORD.sub(in_english, cell).replace(" ;", ";") if osm_hours(cell) == cell else cell


def open_phrase(wish: Constraint) -> str:
    """Return a wish about opening hours as a phrase: "open on Sunday 8 March at 1pm"."""
    wanted = " and ".join(filter(None, [_periods(wish.all_of, "and"), _periods(wish.any_of, "or")]))
    parts = [f"open {wanted}"] if wanted else []
    if wish.none_of:
        parts.append(f"not open {_periods(wish.none_of, 'or')}")
    return " and ".join(parts)


def opening_answer(item: Item, row: int, period: Period, column: HoursColumn) -> str:
    """Say whether an item is open in a period, and when it is open that day."""
    state, day = column.states(period, np.array([row])).item(), _day_of(period)
    if state == UNKNOWN:
        cell = column.value_at(row)
        given = f" Its hours are given as: {week_words(str(cell)).rstrip('.')}." if cell else ""
        return f"I don't know when {item.name} is open on {_date(day)}.{given}"
    around = column.openings(row, Period(day, day + 2 * DAY))
    dawn = day.replace(hour=_DAWN)  # an opening that ends by then belongs to the evening before
    times = [_opening(own, day) for own in around if own.start < day + DAY and own.end > dawn]
    if times and not _time_of_day(period):
        return f"On {_date(day)}, {item.name} is open {join_words(times, 'and')}."
    if not times and state != OPEN:
        return f"{item.name} is closed on {_date(day)}."
    status = "open" if state == OPEN else "closed"
    verdict = f"{item.name} is {status} {_periods([str(period)], '')}."
    return f"{verdict} That day it is open {join_words(times, 'and')}." if times else verdict


def _opening(own: Period, day: datetime) -> str:
    if own.end - own.start >= DAY:
        return "all day" if own.start <= day else f"from {_time(own.start)} on"
    return f"from {_time(own.start)} to {_time(own.end)}"


def _periods(values: Sequence[Value], joiner: str) -> str:
    """Return the periods in words, naming each day once."""
    times: dict[str, list[str]] = {}
    for value in values:
        period = Period.parse(value)
        day = f"on {_date(_day_of(period))}" if period else str(value)
        times.setdefault(day, []).append(_time_of_day(period) if period else "")
    return join_words(
        [f"{day} {join_words(own, joiner)}".strip() for day, own in times.items()], joiner
    )


def _day_of(period: Period) -> datetime:
    """Return the midnight that begins a period's day.

    The small hours belong to the evening before, unless an exact time is named.
    """
    start, end = period
    is_last_night = start.hour < _NIGHT_ENDS and start < end <= start.replace(hour=_DAWN, minute=0)
    return (start - DAY if is_last_night else start).replace(hour=0, minute=0)


def _time_of_day(period: Period) -> str:
    """Return a period's times, such as "after 6pm"; empty for a whole day."""
    start, end = period
    if start == end:
        return f"at {_time(start)}"
    if end - start == MINUTE:
        return f"until {_time(end)}"
    if end - start > DAY:
        return f"or later, up to {_date(end)}"
    if (start.hour, start.minute) in ((0, 0), (_DAWN, 0)) and (end.hour, end.minute) in _DAY_ENDS:
        return ""
    if (end.hour, end.minute) in ((0, 0), (_NIGHT_ENDS, 0)):
        return f"after {_time(start)}"
    return f"between {_time(start)} and {_time(end)}"


def _date(day: datetime) -> str:
    return f"{_WORDS['weekdays'][day.weekday()]} {day.day} {_WORDS['months'][day.month - 1]}"


def _time(time: datetime) -> str:
    return _clock(time.hour, time.minute)


def _clock(hour: int, minute: int) -> str:
    hour %= 24
    if hour % 12 == minute == 0:
        return "noon" if hour else "midnight"
    minutes = f":{minute:02}" if minute else ""
    return f"{hour % 12 or 12}{minutes}{'am' if hour < 12 else 'pm'}"
