"""A catalog's public columns in a few bytes, for a reader that cannot see the table."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from advisor.catalog.catalog import Catalog, Item
from advisor.catalog.kinds import Column, NumberColumn, TextColumn
from advisor.catalog.kinds.number import plain_number
from advisor.catalog.shipped import prompt_text

Summary = dict[str, Any]

LONGEST_VALUE = 60  # characters
_VALUES_SHOWN = (60, 40, 25, 16, 10, 6)  # for each column; the most that fit
_LONGEST_EXAMPLE = 110
_OFTEN_BLANK = 0.1


def summarize(catalog: Catalog, budget: int, names: list[str] | None = None) -> list[Summary]:
    """The columns, most important first, in at most `budget` bytes of compact JSON.

    To fit, fewer values are given, and then the last columns are left out. `names` picks some
    columns, and gives their order.
    """
    shown = catalog.contents.shown
    columns = [shown[name] for name in (by_importance(catalog) if names is None else names)]
    summaries: list[Summary] = []
    for count in _VALUES_SHOWN:
        summaries = [_summary(catalog, column, count) for column in columns]
        if len(compact(summaries).encode()) <= budget:
            break
    return list(within(budget, summaries))


def introduction(catalog: Catalog) -> str:
    """A sentence on what the items are, with the names of the first, the middle and the last."""
    rows = sorted({0, len(catalog) // 2, len(catalog) - 1})
    names = [clipped(Item(catalog, row).name, LONGEST_VALUE) for row in rows]
    noun = clipped(catalog.contents.schema.noun, LONGEST_VALUE)
    return f"{len(catalog)} items, each a {compact(noun)}, with names such as {compact(names)}."


def left_out(catalog: Catalog, summaries: list[Summary]) -> list[str]:
    """The names of the columns that had no room among the summaries, most important first."""
    summarized = {summary["name"] for summary in summaries}
    return [name for name in by_importance(catalog) if name not in summarized]


def situational_notes(catalog: Catalog) -> list[str]:
    """How to spell a wish about opening hours or distance, if the catalog has them."""
    has = {"hours": catalog.hours, "nearness": catalog.position}
    return [prompt_text(name) for name, column in has.items() if column]


def compact(plain: object) -> str:
    """JSON on one line, with no spaces or escapes that it can do without."""
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":"))


def within(budget: int, entries: list[Any]) -> Iterator[Any]:
    """The entries that fit in so many bytes of compact JSON, in their order."""
    budget -= len("[")
    for entry in entries:
        if (size := len(compact(entry).encode()) + len(",")) <= budget:
            budget -= size
            yield entry


def clipped(text: str, length: int) -> str:
    """The start of a long text.

    >>> clipped("a quiet garden", 8)
    'a quiet…'
    """
    return text if len(text) <= length else f"{text[: length - 1]}…"


def by_importance(catalog: Catalog) -> list[str]:
    """The public columns: those asked about first, and the minor ones last."""

    def rank(name: str) -> tuple[bool, ...]:
        column = catalog.contents.shown[name]
        return name not in catalog.weights, column.attribute.meaning.minor, _is_only_shown(column)

    return sorted(catalog.contents.shown, key=rank)


def _is_only_shown(column: Column | TextColumn) -> bool:
    return isinstance(column, TextColumn) and not column.has_words


def _summary(catalog: Catalog, column: Column | TextColumn, count: int) -> Summary:
    attribute, meaning = column.attribute, column.attribute.meaning
    is_plain_label = attribute.label.casefold() == attribute.name.replace("_", " ").casefold()
    is_only_shown = _is_only_shown(column)
    summary: Summary = {
        "name": attribute.name,
        "kind": "shown" if is_only_shown else str(attribute.kind),
        "label": "" if is_plain_label else attribute.label,
        "measure": meaning.measure and str(meaning.measure),
        "unit": attribute.unit,
        "better": meaning.better,
        "limit": meaning.limit,
        "main": meaning.main and not is_only_shown,
    }
    if isinstance(column, TextColumn):
        summary["example"] = column.has_words and _example(catalog, column)
    elif column.size and not column.is_situational:
        summary |= _spread(column) if isinstance(column, NumberColumn) else _values(column, count)
        blank = (column.cells[0] == column.size).mean()
        summary["blank"] = f"{min(blank, 0.99):.0%}" if blank >= _OFTEN_BLANK else ""
    return {key: value for key, value in summary.items() if value}


def _example(catalog: Catalog, column: TextColumn) -> str:
    texts = filter(None, map(column.value_at, islice(range(len(catalog)), 1_000)))
    return clipped(next(texts, ""), _LONGEST_EXAMPLE)


def _spread(column: NumberColumn) -> Summary:
    quartiles = np.nanquantile(column.numbers, [0, 0.25, 0.5, 0.75, 1], method="nearest")
    return {"quartiles": [plain_number(round(number, 3)) for number in quartiles.tolist()]}


def _values(column: Column, count: int) -> Summary:
    """The commonest values. Ordered ones run from low to high, and are cut less readily."""
    count = 3 * count + 2 if column.is_graded else count
    codes = column.commonest_codes(count)
    values = [str(column.values[code]) for code in (sorted(codes) if column.is_graded else codes)]
    shown = [value for value in values if len(value) <= LONGEST_VALUE]
    return {"values": shown, "other_values": column.size - len(shown)}
