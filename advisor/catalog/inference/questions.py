"""Choosing the columns to ask about, and their order, as a shop assistant would."""

import re
from collections.abc import Callable, Mapping

import numpy as np

from advisor.catalog.attribute import Kind
from advisor.catalog.inference.meanings import InferredColumn, InferredColumns
from advisor.catalog.semantics.meaning import Measure
from advisor.catalog.table import Cells, Table

MOST_ASKED = 10
SMALL_TABLE = 100  # rows; whoever wrote so few chose the columns, and their order, with care
MOSTLY_BLANK = 0.2  # filled
NEARLY_CONSTANT = 0.97
LOPSIDED = 0.85
FEW_ANSWERS = 10
# The lowest is asked first. A topic gives its own as `turn`.
USUAL_PRIORITY, LATE_PRIORITY, SPARE_PRIORITY, LAST_PRIORITY = 4, 5, 6, 7
# Columns of these priorities are asked about only to make up so many questions.
_WANTED_UP_TO = {SPARE_PRIORITY: 3, LAST_PRIORITY: 1}
_ONE_COLUMN = ("place", "colour", "brand", "genre", "cuisine")
_ONE_OF_EACH = (Measure.MONEY, Measure.RATING, Measure.DURATION, Measure.PEOPLE)
_WORDS = re.compile(r"\D{3,40}")

# Each rule says why a column is never asked about.
_NEVER: dict[str, Callable[[InferredColumn], bool]] = {
    "nobody would care": lambda c: c.meaning.minor,
    "mostly blank": lambda c: c.sample.filled < MOSTLY_BLANK * c.sample.rows,
    "only one answer": lambda c: len(c.sample.counts) < 2,
    "nearly one answer": lambda c: (
        c.sample.rows > SMALL_TABLE and c.sample.share_of_commonest(1) > NEARLY_CONSTANT
    ),
    "the other end is asked": lambda c: bool(c.meaning.pair) and c.meaning.limit == "min",
    "a second price": lambda c: (
        c.meaning.measure is Measure.MONEY and not (c.meaning.main or c.is_level)
    ),
    "a unit that nobody says": lambda c: c.schema.unit == "ms",
    "a serial number": lambda c: (
        not (c.topic.name or c.schema.unit)
        and len(set(c.sample.numbers)) > max(50, 0.9 * len(c.sample.numbers))
    ),
}


def choose_questions(table: Table, columns: InferredColumns) -> list[str]:
    """Return the columns that are worth asking about, in the order of asking."""
    is_vehicle = any(column.topic.name == "odometer" for column in columns.values())
    priorities = {
        name: _priority(column)
        for name, column in columns.items()
        if not column.topic.unasked and not any(rule(column) for rule in _NEVER.values())
    }
    if is_vehicle:
        years = (n for n, c in columns.items() if c.topic.name == "year" and c.meaning.main)
        priorities |= dict.fromkeys(years, USUAL_PRIORITY)
    if len(table) < SMALL_TABLE and len(priorities) <= MOST_ASKED:
        return [name for name in columns if name in priorities]
    kept: list[str] = []
    for name in sorted(_one_of_each(priorities, columns), key=priorities.__getitem__)[
        : 2 * MOST_ASKED
    ]:
        is_wanted = len(kept) < _WANTED_UP_TO.get(priorities[name], MOST_ASKED)
        if is_wanted and not any(_determines(table.columns[k], table.columns[name]) for k in kept):
            kept.append(name)
    return kept


def _priority(column: InferredColumn) -> int:
    """Return when to ask. A good question has a few plain answers that most items have."""
    sample, topic = column.sample, column.topic
    if _makes_a_poor_question(column):
        return SPARE_PRIORITY if topic.turn else LAST_PRIORITY
    if topic.turn:
        return topic.turn
    if column.meaning.measure is Measure.RATING and len(sample.counts) <= FEW_ANSWERS:
        return USUAL_PRIORITY
    if _has_few_worded_answers(column):
        return LATE_PRIORITY
    return SPARE_PRIORITY if topic.name and not topic.aside else LAST_PRIORITY


def _makes_a_poor_question(column: InferredColumn) -> bool:
    """Return whether most cells are blank, one answer dominates, or none is common."""
    sample = column.sample
    if sample.filled < sample.rows / 2 or sample.share_of_commonest(1) > LOPSIDED:
        return True
    return not column.schema.is_numeric and sample.share_of_commonest(FEW_ANSWERS) < 0.25


def _has_few_worded_answers(column: InferredColumn) -> bool:
    sample = column.sample
    if column.schema.kind is Kind.YES_NO or sample.share_of_commonest(FEW_ANSWERS) <= 0.7:
        return False
    return all(_WORDS.fullmatch(value) for value, _ in sample.counts.most_common(5))


def _one_of_each(priorities: Mapping[str, int], columns: InferredColumns) -> list[str]:
    """Leave out a second price or rating, and keep the widest of several places."""
    widest: dict[str, str] = {}
    for name in sorted(priorities, key=lambda n: (priorities[n], len(columns[n].sample.counts))):
        widest.setdefault(columns[name].meaning.topic, name)

    def is_second(name: str) -> bool:
        meaning = columns[name].meaning
        is_narrower = meaning.topic in _ONE_COLUMN and name != widest[meaning.topic]
        return is_narrower or (meaning.measure in _ONE_OF_EACH and not meaning.main)

    return [name for name in priorities if not is_second(name)]


def _determines(earlier: Cells, later: Cells) -> bool:
    """Return whether one column determines the other beyond chance, as a city does its currency."""
    step = max(1, len(earlier.codes) // 20_000)
    first, second = earlier.codes[::step].astype(np.int64), later.codes[::step]
    groups = len(set(first.tolist()))  # np.unique would add numpy.ma to start-up
    return (
        len(first) >= max(100, 10 * groups)
        and len(set((first * len(later.texts) + second).tolist())) == groups
    )
