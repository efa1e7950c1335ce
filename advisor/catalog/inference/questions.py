"""Choosing the columns to ask about, and their order, as a shop assistant would."""

import re
from collections.abc import Callable, Mapping

import numpy as np

from advisor.catalog.attribute import Kind
from advisor.catalog.inference.meanings import Reading
from advisor.catalog.meaning import Measure
from advisor.catalog.table import Cells, Table

MOST_ASKED = 10
SMALL_TABLE = 100  # rows; whoever wrote so few chose the columns, and their order, with care
MOSTLY_BLANK = 0.2  # filled
NEARLY_CONSTANT = 0.97
LOPSIDED = 0.85
FEW_ANSWERS = 10
USUAL_TURN, LATE_TURN, SPARE_TURN, LAST_TURN = 4, 5, 6, 7
_WANTED_UP_TO = {SPARE_TURN: 3, LAST_TURN: 1}  # questions, which these turns only make up
_ONE_COLUMN = ("place", "colour", "brand", "genre", "cuisine")
_ONE_OF_EACH = (Measure.MONEY, Measure.RATING, Measure.DURATION, Measure.PEOPLE)
_WORDS = re.compile(r"\D{3,40}")

# Each rule says why a column is never asked about.
_NEVER: dict[str, Callable[[Reading], bool]] = {
    "nobody would care": lambda r: r.meaning.minor,
    "mostly blank": lambda r: r.sample.filled < MOSTLY_BLANK * r.sample.rows,
    "only one answer": lambda r: len(r.sample.counts) < 2,
    "nearly one answer": lambda r: (
        r.sample.rows > SMALL_TABLE and r.sample.share_of_commonest(1) > NEARLY_CONSTANT
    ),
    "the other end is asked": lambda r: bool(r.meaning.pair) and r.meaning.limit == "min",
    "a second price": lambda r: (
        r.meaning.measure is Measure.MONEY and not (r.meaning.main or r.is_level)
    ),
    "a unit that nobody says": lambda r: r.column.unit == "ms",
    "a serial number": lambda r: (
        not (r.topic.name or r.column.unit)
        and len(set(r.sample.numbers)) > max(50, 0.9 * len(r.sample.numbers))
    ),
}


def questions(table: Table, readings: Mapping[str, Reading]) -> list[str]:
    """Those of the columns that are worth asking about, the first question first."""
    is_vehicle = any(reading.topic.name == "odometer" for reading in readings.values())
    turns = {
        name: _turn(reading)
        for name, reading in readings.items()
        if not reading.topic.unasked and not any(rule(reading) for rule in _NEVER.values())
    }
    if is_vehicle:
        years = (n for n, r in readings.items() if r.topic.name == "year" and r.meaning.main)
        turns |= dict.fromkeys(years, USUAL_TURN)
    if len(table) < SMALL_TABLE and len(turns) <= MOST_ASKED:
        return [name for name in readings if name in turns]
    kept: list[str] = []
    for name in sorted(_one_of_each(turns, readings), key=turns.__getitem__)[: 2 * MOST_ASKED]:
        is_wanted = len(kept) < _WANTED_UP_TO.get(turns[name], MOST_ASKED)
        if is_wanted and not any(_settles(table.columns[k], table.columns[name]) for k in kept):
            kept.append(name)
    return kept


def _turn(reading: Reading) -> int:
    """When to ask. A question needs a few answers that most items have, and that can be said."""
    sample, kind = reading.sample, reading.column.kind
    is_thin = sample.filled < sample.rows / 2 or sample.share_of_commonest(1) > LOPSIDED
    is_scattered = kind is not Kind.NUMBER and sample.share_of_commonest(FEW_ANSWERS) < 0.25
    if is_thin or is_scattered:
        return SPARE_TURN if reading.topic.turn else LAST_TURN
    if reading.topic.turn:
        return reading.topic.turn
    if reading.meaning.measure is Measure.RATING and len(sample.counts) <= FEW_ANSWERS:
        return USUAL_TURN
    is_sayable = all(_WORDS.fullmatch(value) for value, _ in sample.counts.most_common(5))
    if kind is not Kind.YES_NO and is_sayable and sample.share_of_commonest(FEW_ANSWERS) > 0.7:
        return LATE_TURN
    return SPARE_TURN if reading.topic.name and not reading.topic.aside else LAST_TURN


def _one_of_each(turns: Mapping[str, int], readings: Mapping[str, Reading]) -> list[str]:
    """Leaves out a second price or rating, and keeps the widest of several places."""
    widest: dict[str, str] = {}
    for name in sorted(turns, key=lambda n: (turns[n], len(readings[n].sample.counts))):
        widest.setdefault(readings[name].meaning.topic, name)

    def is_second(name: str) -> bool:
        meaning = readings[name].meaning
        is_narrower = meaning.topic in _ONE_COLUMN and name != widest[meaning.topic]
        return is_narrower or (meaning.measure in _ONE_OF_EACH and not meaning.main)

    return [name for name in turns if not is_second(name)]


def _settles(earlier: Cells, later: Cells) -> bool:
    """Whether one column gives the other away, as a city does its currency, beyond chance."""
    step = max(1, len(earlier.codes) // 20_000)
    first, second = earlier.codes[::step].astype(np.int64), later.codes[::step]
    groups = len(set(first.tolist()))  # np.unique would add numpy.ma to start-up
    return (
        len(first) >= max(100, 10 * groups)
        and len(set((first * len(later.texts) + second).tolist())) == groups
    )
