"""Summarising a catalog's public columns for a language model, which cannot see the table."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from advisor.catalog.catalog import Catalog, Item
from advisor.catalog.data_files import prompt_text
from advisor.catalog.kinds import Column, TextColumn

Summary = dict[str, Any]

LONGEST_VALUE = 60  # characters
_VALUES_SHOWN = (60, 40, 25, 16, 10, 6)  # for each column; the most that fit
_LONGEST_EXAMPLE = 110
_OFTEN_BLANK = 0.1


def summarize(catalog: Catalog, budget: int, names: list[str] | None = None) -> list[Summary]:
    """Summarise the columns, most important first, in at most `budget` bytes of compact JSON.

    To fit, fewer values are given, and then the last columns are left out. `names` picks some
    columns, and gives their order.
    """
    shown = catalog.contents.shown
    columns = [shown[name] for name in (columns_by_importance(catalog) if names is None else names)]
    summaries: list[Summary] = []
    for count in _VALUES_SHOWN:
        summaries = [_summary(catalog, column, count) for column in columns]
        if len(compact_json(summaries).encode()) <= budget:
            break
    return list(entries_within(budget, summaries))


def introduce_catalog(catalog: Catalog) -> str:
    """Return a sentence on what the items are, with the first, middle and last one's names."""
    rows = sorted({0, len(catalog) // 2, len(catalog) - 1})
    names = [truncate_text(Item(catalog, row).name, LONGEST_VALUE) for row in rows]
    noun = truncate_text(catalog.contents.schema.noun, LONGEST_VALUE)
    return (
        f"{len(catalog)} items, each a {compact_json(noun)}, "
        f"with names such as {compact_json(names)}."
    )


def omitted_columns(catalog: Catalog, summaries: list[Summary]) -> list[str]:
    """Return the names of the columns that are not among the summaries, most important first."""
    summarized = {summary["name"] for summary in summaries}
    return [name for name in columns_by_importance(catalog) if name not in summarized]


def situational_notes(catalog: Catalog) -> list[str]:
    """Return instructions on constraining opening hours and distance, if the catalog has them."""
    has = {"hours": catalog.hours, "nearness": catalog.position}
    return [prompt_text(name) for name, column in has.items() if column]


def compact_json(plain: object) -> str:
    """Return JSON on one line, without needless spaces or escapes."""
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":"))


def entries_within(budget: int, entries: list[Any]) -> Iterator[Any]:
    """Yield the entries that fit in `budget` bytes of compact JSON, in their order."""
    budget -= len("[")
    for entry in entries:
        if (size := len(compact_json(entry).encode()) + len(",")) <= budget:
            budget -= size
            yield entry


def truncate_text(text: str, length: int) -> str:
    """Cut a text to a length, ending it with an ellipsis if it was longer.

    >>> truncate_text("a quiet garden", 8)
    'a quiet…'
    """
    return text if len(text) <= length else f"{text[: length - 1]}…"


def columns_by_importance(catalog: Catalog) -> list[str]:
    """Return the public columns' names: those asked about first, and the minor ones last."""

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
        **_summarize_cells(catalog, column, count),
    }
    return {key: value for key, value in summary.items() if value}


def _summarize_cells(catalog: Catalog, column: Column | TextColumn, count: int) -> Summary:
    if isinstance(column, TextColumn):
        return {"example": _example(catalog, column)} if column.has_words else {}
    if not column.size or column.is_situational:
        return {}
    summary = column.summarize_values(count, LONGEST_VALUE)
    if (blank := (column.cells[0] == column.size).mean()) >= _OFTEN_BLANK:
        summary["blank"] = f"{min(blank, 0.99):.0%}"
    return summary


def _example(catalog: Catalog, column: TextColumn) -> str:
    texts = filter(None, map(column.value_at, islice(range(len(catalog)), 1_000)))
    return truncate_text(next(texts, ""), _LONGEST_EXAMPLE)
