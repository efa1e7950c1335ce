"""Among columns of one measure, the one that people mean."""

from collections import defaultdict

from advisor.catalog.attribute import Kind
from advisor.catalog.inference.meanings import Reading, Readings
from advisor.catalog.meaning import Measure
from advisor.catalog.shipped import word_list

_HAVE_A_MAIN = (
    *(Measure.MONEY, Measure.RATING, Measure.VOTES, Measure.RANK),
    *(Measure.YEAR, Measure.DURATION, Measure.PEOPLE),
    *("website", "image"),
)


def totals(readings: Readings) -> dict[str, Reading]:
    """Chair lifts, surface lifts and total lifts count one thing, and the total is the main one."""
    things = defaultdict(list)
    for name, reading in readings.items():
        words = [word for word in reading.words if word not in word_list("headers")["totals"]]
        if words and words[-1].endswith("s") and _could_count(reading):
            things[words[-1]].append(name)
    found: dict[str, Reading] = {}
    for names in things.values():
        total = next((name for name in names if _count(readings[name], "totals")), None)
        if total and len(names) > 1:
            found |= {n: readings[n].meant(measure=Measure.COUNT, main=n == total) for n in names}
    return found


def _could_count(reading: Reading) -> bool:
    numbers = reading.sample.numbers
    is_whole = bool(numbers) and all(map(float.is_integer, numbers)) and not reading.column.unit
    return is_whole and (reading.meaning.measure is Measure.COUNT or not reading.meaning.topic)


def mains(readings: Readings, *, is_mixed: bool) -> Readings:
    """The main column of each measure. `is_mixed` says that prices are in several currencies."""
    rivals = defaultdict(list)
    for name, reading in readings.items():
        link = reading.meaning.topic if reading.topic.only_shown else ""
        rivals[reading.meaning.measure or link].append(name)
    found: dict[str, Reading] = {}
    for names in map(rivals.__getitem__, _HAVE_A_MAIN):
        able = [name for name in names if _can_be_main(readings[name])]
        if able and not any(readings[name].meaning.main for name in names):
            best = max(able, key=lambda name: _claim(readings[name], is_mixed=is_mixed))
            found[best] = readings[best].meant(main=True)
    return found


def _can_be_main(reading: Reading) -> bool:
    is_aside = reading.topic.aside or reading.meaning.minor or not reading.meaning.topic
    is_anothers = reading.topic.only_shown and _count(reading, "not_its_link")
    return bool(reading.stated.get("main", not is_aside and not is_anothers))


def _claim(reading: Reading, *, is_mixed: bool) -> tuple[bool, bool, int, bool, int]:
    """The highest is the main one. Amounts in mixed currencies compare worse than levels do."""
    is_money = reading.meaning.measure is Measure.MONEY
    is_exact = reading.is_level == is_mixed if is_money else reading.column.kind is Kind.NUMBER
    return (
        reading.sample.filled > reading.sample.rows / 2,
        is_exact,
        min(_count(reading, "main"), 1) - 2 * _count(reading, "not_main"),
        reading.meaning.measure is Measure.VOTES and _count(reading, "raters") > 0,
        -len(reading.words),
    )


def _count(reading: Reading, listed: str) -> int:
    return sum(word in word_list("headers")[listed] for word in reading.words)
