"""Choosing the main column of each measure: the price or the rating that people mean."""

from collections import defaultdict

from advisor.catalog.data_files import word_list
from advisor.catalog.inference.meanings import InferredColumn, InferredColumns
from advisor.catalog.semantics.meaning import Measure

_HAVE_A_MAIN = (
    *(Measure.MONEY, Measure.RATING, Measure.VOTES, Measure.RANK),
    *(Measure.YEAR, Measure.DURATION, Measure.PEOPLE),
    *("website", "image"),
)


def mark_totals(columns: InferredColumns) -> dict[str, InferredColumn]:
    """Mark columns that count one thing (chair lifts, total lifts), with the total as main."""
    things = defaultdict(list)
    for name, column in columns.items():
        words = [word for word in column.words if word not in word_list("headers")["totals"]]
        if words and words[-1].endswith("s") and _could_count(column):
            things[words[-1]].append(name)
    found: dict[str, InferredColumn] = {}
    for names in things.values():
        total = next((name for name in names if _count_listed_words(columns[name], "totals")), None)
        if total and len(names) > 1:
            found |= {
                n: columns[n].with_meaning(measure=Measure.COUNT, main=n == total) for n in names
            }
    return found


def _could_count(column: InferredColumn) -> bool:
    numbers = column.sample.numbers
    is_whole = bool(numbers) and all(map(float.is_integer, numbers)) and not column.schema.unit
    return is_whole and (column.meaning.measure is Measure.COUNT or not column.meaning.topic)


def mark_main_columns(columns: InferredColumns, *, is_mixed: bool) -> InferredColumns:
    """Mark the main column of each measure. `is_mixed` says that prices have several currencies."""
    rivals = defaultdict(list)
    for name, column in columns.items():
        link = column.meaning.topic if column.topic.only_shown else ""
        rivals[column.meaning.measure or link].append(name)
    found: dict[str, InferredColumn] = {}
    for names in map(rivals.__getitem__, _HAVE_A_MAIN):
        able = [name for name in names if _can_be_main(columns[name])]
        if able and not any(columns[name].meaning.main for name in names):
            best = max(able, key=lambda name: _main_rank(columns[name], is_mixed=is_mixed))
            found[best] = columns[best].with_meaning(main=True)
    return found


def _can_be_main(column: InferredColumn) -> bool:
    is_aside = column.topic.aside or column.meaning.minor or not column.meaning.topic
    is_anothers = column.topic.only_shown and _count_listed_words(column, "not_its_link")
    return bool(column.stated.get("main", not is_aside and not is_anothers))


def _main_rank(column: InferredColumn, *, is_mixed: bool) -> tuple[bool, bool, int, bool, int]:
    """Return a key that is highest for the main column. Levels beat amounts in mixed currencies."""
    is_money = column.meaning.measure is Measure.MONEY
    is_exact = column.is_level == is_mixed if is_money else column.schema.is_numeric
    return (
        column.sample.filled > column.sample.rows / 2,
        is_exact,
        min(_count_listed_words(column, "main"), 1) - 2 * _count_listed_words(column, "not_main"),
        column.meaning.measure is Measure.VOTES and _count_listed_words(column, "raters") > 0,
        -len(column.words),
    )


def _count_listed_words(column: InferredColumn, listed: str) -> int:
    return sum(word in word_list("headers")[listed] for word in column.words)
