"""Resolves time words to periods of local time, by the advisor's clock."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import product
from typing import NamedTuple

from dateutil.parser import parse

from advisor.catalog.data_files import word_list
from advisor.catalog.hours.period import DAY, MINUTE, Period
from advisor.language.understanding.readings.times.time_words import (
    DAYS,
    DAYS_AHEAD,
    PREPOSITIONS,
    TimeWord,
)

_HOUR = timedelta(hours=1)
_MEAL = timedelta(hours=2)  # for which "lunch" still means today's
_SATURDAY_AND_SUNDAY = [5, 6]
# Hours since midnight. Past 24 is the next morning.
_DAWN, _NOON, _EVENING, _MIDNIGHT, _NIGHT_ENDS = 6, 12, 19, 24, 28
_AROUND_THE_CLOCK = (6, 15, 27.5)  # a place that is open at all of these never shuts
# With no "am" or "pm", an hour is taken to lie in the twelve hours from one of these.
_EARLIEST_HOUR = {"at": 10, "between": 10, "before": 6, "after": 13, "until": 15}
_EARLIEST_BEFORE_USUAL = 4  # hours before a time that is known to be about right


class WantedPeriods(NamedTuple):
    """Periods as text, and whether an item must be open in all of them or in any one."""

    periods: tuple[str, ...]
    needs_all: bool


class _HourRange(NamedTuple):
    """A part of any day, in hours since its midnight."""

    start: float
    end: float
    grace: timedelta = timedelta()  # for which it still counts after its end

    def on(self, day: datetime) -> Period:
        """Return the period on the day that starts at a midnight."""
        return Period(*(day + round(60 * hours) * MINUTE for hours in (self.start, self.end)))

    def is_over(self, day: datetime, now: datetime) -> bool:
        """Return whether the period on a day has passed."""
        start, end = self.on(day)
        return start < now and end + self.grace <= now

    def remainder_on(self, day: datetime, now: datetime) -> Period:
        """Return the period on a day, from now on if it is under way."""
        start, end = self.on(day)
        is_under_way = start < now and not self.is_over(day, now)
        return Period(now, max(now, end)) if is_under_way else Period(start, end)


def resolve_periods(
    words: Sequence[TimeWord], now: datetime, earlier: Period | None = None, *, whole: bool = False
) -> WantedPeriods:
    """Return the periods that some time words mean; none if they name a date that does not exist.

    The `earlier` wish gives the day or the hour that is left out. Unless `whole`, what has passed
    of a period is cut off.
    """
    kinds = {word.kind for word in words}
    delay = next((word.number for word in words if word.kind == "delay"), 0)
    now += round(60 * delay) * MINUTE
    ranges = _stated_hours(words, earlier)
    if not ranges and (kinds.isdisjoint(DAYS) or "now" in kinds):
        return WantedPeriods((str(Period(now, now)),), needs_all=False)
    ranges = ranges or [_default_hours(None if "open" in kinds else earlier)]
    try:
        days = _days(words, max(ranges), now, earlier)
    except (ValueError, OverflowError):
        days = []
    whole = whole or "days" in kinds  # "every day" is about the week, and not the rest of today
    periods = [r.on(day) if whole else r.remainder_on(day, now) for r, day in product(ranges, days)]
    needs_all = len(periods) > 1 and kinds.isdisjoint({"or", "weekend"})
    return WantedPeriods(tuple(dict.fromkeys(map(str, periods))), needs_all)


def _default_hours(earlier: Period | None) -> _HourRange:
    """Return the hours for a day that is named alone: those of the earlier wish, or all day."""
    if not earlier or earlier.end - earlier.start >= DAY / 2:
        return _part_of_day("day")
    start, end = ((time - _midnight(earlier.start)) / _HOUR for time in earlier)
    return _HourRange(start, end)


def _stated_hours(words: Sequence[TimeWord], earlier: Period | None) -> list[_HourRange]:
    kinds = {word.kind for word in words}
    parts = [word.name for word in words if word.kind == "part"]
    if kinds & {"clock", "number"}:
        ranges = list(_clock_hours(words, _part_of_day(parts[-1]) if parts else None, earlier))
    elif parts and kinds.isdisjoint({"and", "or"}):
        # In "dinner tonight", the part that comes first in the word list decides.
        ranges = [_part_of_day(min(parts, key=list(word_list("times")["parts"]).index))]
    else:
        ranges = list(map(_part_of_day, parts))
    if "all_hours" in kinds:
        ranges += [_HourRange(hour, hour) for hour in _AROUND_THE_CLOCK]
    return ranges


def _clock_hours(
    words: Sequence[TimeWord], part: _HourRange | None, earlier: Period | None
) -> Iterator[_HourRange]:
    """Yield a range for each clock time. A part of the day or an earlier wish tells am from pm."""
    clocks = [index for index, word in enumerate(words) if word.kind in ("clock", "number")]
    for index in clocks:
        word, before = words[index], words[index - 1].kind if index else ""
        preposition = before if before in PREPOSITIONS else "at"
        is_ambiguous = not word.name  # it has no "am" or "pm"
        if is_ambiguous and preposition in ("at", "between") and index != clocks[-1]:
            last = _hour_of_day(words[clocks[-1]], "at")  # "from 6 to 9pm"
            hour = last - (last - word.number) % 12
        elif part:
            hour = _hour_of_day(word, preposition, usual=part.start)
        elif earlier and is_ambiguous and preposition == "at":  # after 8am, "at 8" is 8am
            hour = _hour_of_day(word, preposition, usual=earlier.start.hour)
        else:
            hour = _hour_of_day(word, preposition)
        yield _range_from(preposition, hour)


def _hour_of_day(word: TimeWord, preposition: str, usual: float | None = None) -> float:
    """Return a clock time in hours since midnight.

    With no "am" or "pm", it is the one around the `usual` hour, or else the likelier to go out at.
    """
    hour = word.number
    match word.name:
        case "a":
            hour %= 12
        case "p":
            hour = hour % 12 + _NOON
        case "":
            earliest = _EARLIEST_HOUR[preposition]
            if usual is not None and preposition != "until":
                earliest = int(usual) - _EARLIEST_BEFORE_USUAL
            hour = earliest + (hour - earliest) % 12
    is_night = preposition in ("until", "after") or (usual is not None and usual >= _EVENING)
    return hour + _MIDNIGHT if is_night and hour < _DAWN else hour


def _range_from(preposition: str, hour: float) -> _HourRange:
    match preposition:
        case "after":
            return _HourRange(hour, _NIGHT_ENDS if hour >= _NOON else _MIDNIGHT)
        case "before":
            return _HourRange(_DAWN - 1 if hour > _DAWN - 1 else 0, hour)
        case "until":  # open in the last minute before it
            return _HourRange(hour - 1 / 60, hour)
    return _HourRange(hour, hour)


def _part_of_day(name: str) -> _HourRange:
    start, end = word_list("times")["parts"][name]["hours"]
    return _HourRange(start, end, _MEAL if start == end else timedelta())


def _days(
    words: Sequence[TimeWord], hours: _HourRange, now: datetime, earlier: Period | None
) -> list[datetime]:
    """Return the midnights of the days meant. A weekday is the first whose hours are not over."""
    today, kinds = _midnight(now), {word.kind for word in words}
    if "date" in kinds:
        return [_next_date(word.name, today) for word in words if word.kind == "date"]
    # Yesterday is among them, since its night may not be over.
    week = [today + ahead * DAY for ahead in range(1 if "next" in kinds else -1, 8)]
    coming = [day for day in week if not hours.is_over(day, now)]
    days = [today + DAYS_AHEAD[word.kind] * DAY for word in words if word.kind in DAYS_AHEAD]
    for weekday in (weekday for word in words for weekday in _weekdays(word)):
        days.append(next(day for day in coming if day.weekday() == weekday))
    if days:
        return sorted(days)
    if any(map(_implies_today, words)):
        return [min(coming[0], today)]
    if earlier:
        return [max(coming[0], _midnight(earlier.start - _DAWN * _HOUR))]
    return coming[:1]


def _implies_today(word: TimeWord) -> bool:
    """Match "this" and "tonight"."""
    if word.kind == "part":
        return bool(word_list("times")["parts"][word.name].get("today"))
    return word.kind == "this"


def _weekdays(word: TimeWord) -> list[int]:
    match word.kind:
        case "weekday" | "short_day":
            return [int(word.number)]
        case "days":
            return list(map(int, word.name))
        case "weekend":
            return _SATURDAY_AND_SUNDAY
    return []


def _next_date(text: str, today: datetime) -> datetime:
    """Parse a date. With no year, it is the next such date."""

    def in_year(year: int) -> datetime:
        date: datetime = parse(text, default=datetime(year, 1, 1), fuzzy=True)
        return date

    with suppress(ValueError):  # 29 February may be only in the next year
        if (date := in_year(today.year)) >= today:
            return date
    return in_year(today.year + 1)


def _midnight(time: datetime) -> datetime:
    return time.replace(hour=0, minute=0)
