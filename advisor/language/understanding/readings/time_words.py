"""Finding the words of a line that say when: days, parts of a day, clock times and "open"."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from advisor.catalog.shipped import word_list
from advisor.language.understanding.lexicon.phrases import PhraseTable, phrases
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.numerals import numeral_at

LEADS = ("at", "after", "before", "until", "between")
DAYS_AHEAD = {"today": 0, "tomorrow": 1, "day_after_tomorrow": 2}
DAYS = ("weekday", "short_day", "date", "weekend", "days", *DAYS_AHEAD)
_CLOCK = re.compile(
    r"(?:([01]?\d|2[0-4])(?:[:.h]([0-5]\d))?(?![\d:]|[.,]\d)|([a-z]+\b))"
    r"(?: ?([ap])\.?m\b\.?| (o['’]?clock))?",
    re.IGNORECASE,
)
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?(?:st|nd|rd|th)? (?:of )?([a-z]{3,9})\b(?: 20\d\d\b)?"
    r"|([a-z]{3,9}) (?:the )?\d\d?(?:st|nd|rd|th)?\b(?![:.]\d| ?[ap]m)(?:,? 20\d\d\b)?",
    re.IGNORECASE,
)


class TimeWord(NamedTuple):
    """Some tokens with one meaning. `kind` is a key of `said` in times.toml, or made here."""

    start: int
    end: int
    kind: str
    name: str = ""  # a part of the day; a date as typed; days as digits; a clock's "a" or "p"
    number: float = 0  # a weekday from 0, or hours


def time_words(utterance: Utterance) -> list[TimeWord]:
    """From left to right, and the longest at each place."""
    listed = [TimeWord(a, b, *meaning) for a, b, meaning in _table().matches(utterance.stems)]
    listed += _ranges_of_days(listed, utterance)
    found = [*listed, *_clock_times(utterance), *_dates(utterance), *_delays(utterance)]
    words: list[TimeWord] = []
    for word in sorted(found, key=lambda word: (word.start, -word.end)):
        if not words or words[-1].end <= word.start:
            words.append(word)
    return words


@cache
def _table() -> PhraseTable[tuple[str, str, float]]:
    table, listed = PhraseTable[tuple[str, str, float]](), word_list("times")
    for number, day in enumerate(listed["weekdays"]):
        table.add(phrases(day), ("weekday", "", number))
    for number, words in listed["short_days"].items():
        table.add(phrases(words), ("short_day", "", int(number)))
    for days, words in listed["several_days"].items():
        table.add(phrases(words), ("days", days, 0))
    for number, words in listed["clock"].items():
        table.add(phrases(words), ("clock", "24", int(number)))
    for name, part in listed["parts"].items():
        table.add(phrases(part["words"]), ("part", name, 0))
    for kind, words in listed["said"].items():
        table.add(phrases(words), (kind, "", 0))
    return table


def _ranges_of_days(words: list[TimeWord], utterance: Utterance) -> list[TimeWord]:
    """As in "Monday to Friday" and "Mon-Fri"."""
    ranges = []
    for first, last in pairwise(word for word in words if word.kind in ("weekday", "short_day")):
        between = utterance.line[utterance[first.start].end : utterance[last.start].start]
        if between.strip().lower() in word_list("times")["cells"]["to"]:
            steps = range(int(last.number - first.number) % 7 + 1)
            days = "".join(str(int(first.number + step) % 7) for step in steps)
            ranges.append(TimeWord(first.start, last.end, "days", days))
    return ranges


def _clock_times(utterance: Utterance) -> Iterator[TimeWord]:
    """A bare number has the kind "number", and is a time only if its neighbours say so."""
    spelled = word_list("english")["numbers"]
    for at, token in enumerate(utterance.tokens):
        if not token.text or not (match := _CLOCK.match(utterance.line, token.start)):
            continue
        digits, minutes, word, half, oclock = match.groups("")
        if word and not 1 <= spelled.get(word.lower(), 0) <= 12:
            continue
        hour = int(digits) if digits else spelled[word.lower()]
        is_clock = half or oclock or ":" in match[0]
        half = "24" if hour > 12 or (digits.startswith("0") and not half) else half.lower()
        end, hours = _token_at(utterance, match.end()), hour + int(minutes or 0) / 60
        yield TimeWord(at, end, "clock" if is_clock else "number", half, hours)


def _dates(utterance: Utterance) -> Iterator[TimeWord]:
    months = [month.lower() for month in word_list("times")["months"]]
    for at, token in enumerate(utterance.tokens):
        if token.text and (match := _DATE.match(utterance.line, token.start)):
            name = (match[1] or match[2] or "").lower()
            if not name or any(name in (month, month[:3]) for month in months):
                yield TimeWord(at, _token_at(utterance, match.end()), "date", match[0])


def _delays(utterance: Utterance) -> Iterator[TimeWord]:
    """As in "in two hours" and "in half an hour"."""
    for at in (at for at, token in enumerate(utterance.tokens) if token.word == "in"):
        numeral = numeral_at(utterance.tokens, at + 1)
        count, end = (numeral.number, numeral.end) if numeral else (1, at + 1)
        for minutes, words in word_list("nearness")["minutes"].items():
            for unit in phrases(words):
                if tuple(utterance.stems[end : end + len(unit)]) == unit and 0 < count < 200:
                    yield TimeWord(at, end + len(unit), "delay", "", count * int(minutes) / 60)


def _token_at(utterance: Utterance, offset: int) -> int:
    """How many tokens start before an offset in the line."""
    return sum(token.start < offset for token in utterance.tokens)
