"""Inferring which columns are worth asking about, and which are only to filter by or to show."""

import re
from collections.abc import Mapping

import numpy as np

from advisor.catalog.attribute import Kind
from advisor.catalog.headers import header_words
from advisor.catalog.kinds import ENOUGH_TEXTS, is_blank, split_list
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.shipped import word_list
from advisor.catalog.table import Cells, Table
from advisor.catalog.topics import topic_of

MOST_ASKED = 10
MOST_IN_A_LIST = 64
LONGEST_VALUE = 50  # characters, on average
NEAR_UNIQUE = 0.6  # distinct values for each filled cell
FEW_VALUES = 12  # so few are worth asking about, even if each item has its own
MOSTLY_BLANK = 0.2  # filled
NEARLY_CONSTANT = 0.97
_DATE = re.compile(
    r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}"
    r"|\d{1,2}[ -][A-Za-z]{3,9}[ -]\d{2,4}|[A-Za-z]{3,9} \d{1,2}, \d{4}"
)


def is_marked_as_detail(name: str, label: str) -> bool:
    """By its header alone: an address, a web site, a reference number."""
    topic = topic_of(label, None)
    is_reference = set(header_words(name)[-1:]) & set(word_list("headers")["references"])
    return bool(is_reference) or (topic.only_shown and not topic.kinds)


def role_of(column: ColumnSchema, cells: Cells) -> Role:
    """A column's role, judged on its own."""
    kind = column.kind or Kind.CHOICE
    counts = np.bincount(cells.codes, minlength=len(cells.texts))
    counts[[code for code, text in enumerate(cells.texts) if is_blank(text, kind)]] = 0
    filled, topic = int(counts.sum()), topic_of(column.label, kind)
    distinct = np.count_nonzero(counts)
    is_constant = distinct <= 1 and (kind is not Kind.YES_NO or filled in (0, len(cells.codes)))
    if (
        topic.only_shown
        or is_constant
        or (kind in (Kind.CHOICE, Kind.LIST) and _is_prose(column, cells, filled))
    ):
        return Role.SHOW
    is_serial = (
        kind is Kind.NUMBER
        and not (topic.name or column.unit)
        and distinct > max(50, NEAR_UNIQUE * filled)
    )
    is_lopsided = distinct < 2 or (
        len(cells.codes) > 100 and counts.max() > NEARLY_CONSTANT * filled
    )
    if topic.unasked or is_serial or is_lopsided or filled < MOSTLY_BLANK * len(cells.codes):
        return Role.FILTER
    return Role.ASK


def _is_prose(column: ColumnSchema, cells: Cells, filled: int) -> bool:
    """Whether the texts describe single items, and do not sort them into groups."""
    texts = [text for text in cells.texts[:ENOUGH_TEXTS] if text]
    values = {value.casefold() for text in texts for value in split_list(text, column.separator)}
    is_sample = len(cells.texts) > ENOUGH_TEXTS
    count = len(values) * len(cells.texts) / ENOUGH_TEXTS if is_sample else len(values)
    most = FEW_VALUES * (4 if column.kind is Kind.LIST else 1)
    longest = max(text.count(column.separator) for text in cells.texts) if column.separator else 0
    return (
        count > max(most, NEAR_UNIQUE * filled)
        or sum(map(len, values)) > LONGEST_VALUE * len(values)
        or longest >= MOST_IN_A_LIST
        or all(map(_DATE.match, texts))
        or sum("://" in text for text in texts) > len(texts) / 2
    )


def not_worth_asking(table: Table, asked: Mapping[str, ColumnSchema]) -> list[str]:
    """Of columns that would each do: those that an earlier one settles, and the surplus."""
    kept: list[str] = []
    for name, column in asked.items():
        topic = topic_of(column.label, column.kind).name
        is_finer_place = (
            topic == "place"
            and len(table.columns[name].texts) > 300
            and any(
                topic_of(asked[other].label, asked[other].kind).name == "place" for other in kept
            )
        )
        if not is_finer_place and not any(
            _settles(table.columns[other], table.columns[name]) for other in kept
        ):
            kept.append(name)
    # Categories and well-known topics come before other numbers.
    kept.sort(
        key=lambda name: (
            asked[name].kind is Kind.NUMBER and not topic_of(asked[name].label, Kind.NUMBER).name
        )
    )
    return [name for name in asked if name not in kept[:MOST_ASKED]]


def _settles(earlier: Cells, later: Cells) -> bool:
    """Whether one column gives the other away, as a city does its currency, beyond chance."""
    step = max(1, len(earlier.codes) // 20_000)
    first, second = earlier.codes[::step].astype(np.int64), later.codes[::step]
    groups = len(set(first.tolist()))  # np.unique would add numpy.ma to start-up
    return (
        len(first) >= max(100, 10 * groups)
        and len(set((first * len(later.texts) + second).tolist())) == groups
    )
