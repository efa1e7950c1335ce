"""The local times that some words mean, by the advisor's clock."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import product
from typing import NamedTuple

from dateutil.parser import parse

from advisor.catalog.hours.period import DAY, MINUTE, Period
from advisor.catalog.shipped import word_list
from advisor.language.understanding.readings.time_words import DAYS, DAYS_AHEAD, LEADS, TimeWord

_DAWN, _NIGHT_ENDS = 6, 28  # hours since midnight
_MEAL = timedelta(hours=2)  # for which "lunch" still means today's


class _Hours(NamedTuple):
    """Since a day's midnight. Past 24 is the next morning."""

    start: float
    end: float
    grace: timedelta = timedelta()

    def on(self, day: datetime) -> Period:
        return Period(*(day + round(60 * hours) * MINUTE for hours in (self.start, self.end)))

    def is_over(self, day: datetime, now: datetime) -> bool:
        start, end = self.on(day)
        return start < now and end + self.grace <= now

    def left_of(self, day: datetime, now: datetime) -> Period:
        start, end = self.on(day)
        is_under_way = start < now and not self.is_over(day, now)
        return Period(now, max(now, end)) if is_under_way else Period(start, end)


class Times(NamedTuple):
    """Periods, and whether to be open in each of them or in any."""

    periods: tuple[str, ...]
    needs_all: bool


def times_of(
    words: Sequence[TimeWord], now: datetime, earlier: Period | None = None, *, whole: bool = False
) -> Times:
    """The periods that the words mean; none if they name a date that does not exist.

    The `earlier` wish gives the day or the hour that is left out. Unless `whole`, what has passed
    of a period is cut off.
    """
    kinds = {word.kind for word in words}
    if delay := next((word.number for word in words if word.kind == "delay"), 0):
        now += round(60 * delay) * MINUTE
    spans = list(_hours(words, earlier))
    if not spans and (kinds.isdisjoint(DAYS) or "now" in kinds):
        return Times((str(Period(now, now)),), needs_all=False)
    if not spans and earlier and "open" not in kinds and earlier.end - earlier.start < DAY / 2:
        start, end = ((time - _midnight(earlier.start)) / (DAY / 24) for time in earlier)
        spans = [_Hours(start, end)]
    spans = spans or [_part("day")]
    try:
        days = _days(words, max(spans), now, earlier)
    except (ValueError, OverflowError):
        days = []
    whole = whole or "days" in kinds  # "every day" is about the week, and not the rest of today
    pairs = list(product(spans, days))
    periods = [span.on(day) if whole else span.left_of(day, now) for span, day in pairs]
    is_either = not kinds.isdisjoint({"or", "weekend"})
    return Times(tuple(dict.fromkeys(map(str, periods))), len(periods) > 1 and not is_either)


def _hours(words: Sequence[TimeWord], earlier: Period | None) -> Iterator[_Hours]:
    parts = [_part(word.name) for word in words if word.kind == "part"]
    clocks = [at for at, word in enumerate(words) if word.kind in ("clock", "number")]
    for at in clocks:
        lead = words[at - 1].kind if at and words[at - 1].kind in LEADS else "at"
        is_first_of_two = lead in ("at", "between") and at != clocks[-1]
        usual = earlier.start.hour if earlier and lead == "at" and not words[at].name else None
        hour = _hour(words[at], lead, parts[-1].start if parts else usual)  # after 8am, 8 is 8am
        if is_first_of_two and not words[at].name:  # "from 6 to 9pm"
            last = _hour(words[clocks[-1]], "at", None)
            hour = last - (last - hour) % 12
        yield {
            "after": _Hours(hour, _NIGHT_ENDS if hour >= 12 else 24),
            "before": _Hours(_DAWN - 1 if hour > _DAWN - 1 else 0, hour),
            "until": _Hours(hour - 1 / 60, hour),
        }.get(lead, _Hours(hour, hour))
    if not clocks:
        is_narrowed = len(parts) > 1 and not {word.kind for word in words} & {"and", "or"}
        # In "dinner tonight" and "late on Friday night", the one listed first decides.
        names = [word.name for word in words if word.kind == "part"]
        telling = max(names, key=list(word_list("times")["parts"])[::-1].index, default="day")
        yield from [_part(telling)] if is_narrowed else parts
    if any(word.kind == "all_hours" for word in words):
        yield from (_Hours(hour, hour) for hour in (6, 15, 27.5))


def _hour(word: TimeWord, lead: str, part: float | None) -> float:
    """With no "am" or "pm", it is the likelier time to go out. The reply says which was taken."""
    hour, is_night = word.number, lead in ("until", "after") or (part or 0) >= 19
    if word.name in ("a", "p"):
        hour = hour % 12 + 12 * (word.name == "p")
    elif not word.name:
        first = {"until": 15, "after": 13, "before": 6}.get(lead, 10)
        first = first if part is None or lead == "until" else int(part) - 4
        hour = first + (hour - first) % 12
    return hour + 24 if hour < _DAWN and is_night else hour


def _listed(name: str, key: str) -> bool:
    return bool(word_list("times")["parts"][name].get(key))


def _part(name: str) -> _Hours:
    start, end = word_list("times")["parts"][name]["hours"]
    return _Hours(start, end, _MEAL if start == end else timedelta())


def _days(
    words: Sequence[TimeWord], span: _Hours, now: datetime, earlier: Period | None
) -> list[datetime]:
    """The midnights of the days that are named. A weekday is the first on which there is time."""
    today, kinds = _midnight(now), {word.kind for word in words}
    week = [today + ahead * DAY for ahead in range(1 if "next" in kinds else -1, 8)]
    coming = [day for day in week if not span.is_over(day, now)]
    if dates := [_date(word.name, today) for word in words if word.kind == "date"]:
        return dates
    days = []
    for word in words:
        for number in _weekdays(word):
            days.append(next(day for day in coming if day.weekday() == number))
        if word.kind in DAYS_AHEAD:
            days.append(today + DAYS_AHEAD[word.kind] * DAY)
    if days:
        return sorted(days)
    if "this" in kinds or any(w.kind == "part" and _listed(w.name, "today") for w in words):
        return [min(coming[0], today)]
    return [max(coming[0], _midnight(earlier.start - _DAWN * DAY / 24))] if earlier else coming[:1]


def _weekdays(word: TimeWord) -> list[int]:
    if word.kind in ("weekday", "short_day"):
        return [int(word.number)]
    return list(map(int, {"weekend": "56", "days": word.name}.get(word.kind, "")))


def _date(text: str, today: datetime) -> datetime:
    """With no year, it is the next such date."""
    years = (datetime(today.year + ahead, 1, 1) for ahead in (0, 1))
    dates: list[datetime] = [parse(text, default=year, fuzzy=True) for year in years]
    return dates[dates[0] < today]


def _midnight(time: datetime) -> datetime:
    return time.replace(hour=0, minute=0)
