"""Finds the words that say when: days, parts of a day, clock times and "open"."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from advisor.catalog.data_files import word_list
from advisor.language.understanding.lexicon.phrases import PhraseTable, expand_phrases
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.numerals import numeral_at

# Kinds of time word
PREPOSITIONS = ("at", "after", "before", "until", "between")
DAYS_AHEAD = {"today": 0, "tomorrow": 1, "day_after_tomorrow": 2}
DAYS = ("weekday", "short_day", "date", "weekend", "days", *DAYS_AHEAD)

_LONGEST_DELAY = 200  # minutes or hours
_CLOCK = re.compile(
    r"(?:(?P<digits>[01]?\d|2[0-4])(?:[:.h](?P<minutes>[0-5]\d))?(?![\d:]|[.,]\d)"  # 7, 19:30
    r"|(?P<word>[a-z]+\b))"  # seven
    r"(?: ?(?P<half>[ap])\.?m\b\.?| (?P<oclock>o['’]?clock))?",
    re.IGNORECASE,
)
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d"  # 2026-03-20
    r"|\d\d?(?:st|nd|rd|th)? (?:of )?([a-z]{3,9})\b(?: 20\d\d\b)?"  # 20th of March
    r"|([a-z]{3,9}) (?:the )?\d\d?(?:st|nd|rd|th)?\b(?![:.]\d| ?[ap]m)(?:,? 20\d\d\b)?",  # March 20
    re.IGNORECASE,
)


class TimeWord(NamedTuple):
    """A span with one meaning about time.

    `kind` is a key of the table `said` in times.toml, such as "open" or "after", or one of these:

        kind                name                            number
        weekday, short_day                                  the day, from Monday as 0
        days                their digits, such as "01234"
        date                the date as typed
        part                a key of the table `parts`
        clock, number       "a" or "p" (m), "24", or ""     the hour, with a fraction
        delay                                               the hours from now
    """

    start: int
    end: int
    kind: str
    name: str = ""
    number: float = 0


def find_time_words(utterance: Utterance) -> list[TimeWord]:
    """Return the time words from left to right, taking the longest where they overlap."""
    matches = _listed_phrases().matches(utterance.stems)
    found = [TimeWord(start, end, *meaning) for start, end, meaning in matches]
    found += _day_ranges(utterance, found)
    found += [*_clock_times(utterance), *_dates(utterance), *_delays(utterance)]
    words: list[TimeWord] = []
    for word in sorted(found, key=lambda word: (word.start, -word.end)):
        if not words or words[-1].end <= word.start:
            words.append(word)
    return words


@cache
def _listed_phrases() -> PhraseTable[tuple[str, str, float]]:
    """Return the phrases of times.toml, each with the kind, name and number of its time word."""
    table, listed = PhraseTable[tuple[str, str, float]](), word_list("times")
    for number, day in enumerate(listed["weekdays"]):
        table.add(expand_phrases(day), ("weekday", "", number))
    for number, words in listed["short_days"].items():
        table.add(expand_phrases(words), ("short_day", "", int(number)))
    for days, words in listed["several_days"].items():
        table.add(expand_phrases(words), ("days", days, 0))
    for number, words in listed["clock"].items():
        table.add(expand_phrases(words), ("clock", "24", int(number)))
    for name, part in listed["parts"].items():
        table.add(expand_phrases(part["words"]), ("part", name, 0))
    for kind, words in listed["said"].items():
        table.add(expand_phrases(words), (kind, "", 0))
    return table


def _day_ranges(utterance: Utterance, words: list[TimeWord]) -> list[TimeWord]:
    """Find "Monday to Friday" and "Mon-Fri"."""
    ranges = []
    for first, last in pairwise(word for word in words if word.kind in ("weekday", "short_day")):
        between = utterance.line[utterance[first.start].end : utterance[last.start].start]
        if between.strip().lower() in word_list("times")["cells"]["to"]:
            steps = range(int(last.number - first.number) % 7 + 1)
            days = "".join(str(int(first.number + step) % 7) for step in steps)
            ranges.append(TimeWord(first.start, last.end, "days", days))
    return ranges


def _clock_times(utterance: Utterance) -> Iterator[TimeWord]:
    """Find clock times. A bare number gets the kind "number", since it may be no time."""
    for at, token in enumerate(utterance.tokens):
        match = _CLOCK.match(utterance.line, token.start) if token.text else None
        if not match or (hour := _hour_of(match)) is None:
            continue
        groups = match.groupdict("")
        half = groups["half"].lower()
        is_clock = half or groups["oclock"] or ":" in match[0]
        is_24_hour = hour > 12 or (match[0].startswith("0") and not half)
        yield TimeWord(
            at,
            utterance.position_at(match.end()),
            kind="clock" if is_clock else "number",
            name="24" if is_24_hour else half,
            number=hour + int(groups["minutes"] or 0) / 60,
        )


def _hour_of(match: re.Match[str]) -> int | None:
    if match["digits"]:
        return int(match["digits"])
    hour: int = word_list("english")["numbers"].get(match["word"].lower(), 0)
    return hour if 1 <= hour <= 12 else None


def _dates(utterance: Utterance) -> Iterator[TimeWord]:
    months = [month.lower() for month in word_list("times")["months"]]
    for at, token in enumerate(utterance.tokens):
        if token.text and (match := _DATE.match(utterance.line, token.start)):
            name = (match[1] or match[2] or "").lower()
            if not name or any(name in (month, month[:3]) for month in months):
                yield TimeWord(at, utterance.position_at(match.end()), "date", match[0])


def _delays(utterance: Utterance) -> Iterator[TimeWord]:
    """Find "in two hours" and "in half an hour"."""
    for at in (at for at, token in enumerate(utterance.tokens) if token.word == "in"):
        numeral = numeral_at(utterance.tokens, at + 1)
        count, end = (numeral.number, numeral.end) if numeral else (1, at + 1)
        if not 0 < count < _LONGEST_DELAY:
            continue
        for minutes, words in word_list("nearness")["minutes"].items():
            for unit in expand_phrases(words):
                if tuple(utterance.stems[end : end + len(unit)]) == unit:
                    yield TimeWord(at, end + len(unit), "delay", number=count * int(minutes) / 60)
