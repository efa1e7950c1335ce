"""Checks of a model's suggestions for a column against that column's cells.

Each check returns the column's schema with the suggestion applied, or raises `UnfoundedError`.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeGuard

from advisor.catalog import Catalog, Measure, NumberColumn
from advisor.catalog.attribute import value_key
from advisor.catalog.quantities.units import unit_named
from advisor.catalog.schema import ColumnSchema
from advisor.language.understanding.lexicon.column_words import tables_for

_LONGEST_PHRASE = 40
_POSSIBLE_RANGES = {
    Measure.YEAR: (-4_000, 2_200),
    Measure.AGE: (0, 150),
    Measure.PERCENT: (-100, 100),
    Measure.RATING: (0, 100),
}
_COUNTED = (Measure.YEAR, Measure.PEOPLE, Measure.VOTES, Measure.RANK)
_IN_STEPS = (Measure.MONEY, Measure.RATING)  # which steps such as $$ and ★★★ can measure


class UnfoundedError(Exception):
    """A suggestion that the cells do not support. The message is a clause that says why."""


def is_phrase(text: object) -> TypeGuard[str]:
    """Return whether a value is a few printable words."""
    return isinstance(text, str) and 0 < len(text.strip()) <= _LONGEST_PHRASE and text.isprintable()


def parts_of(suggested: Any) -> list[Any]:
    """Split a suggestion into the smallest parts that can be accepted or refused.

    >>> parts_of([{"value": "CF", "words": ["carbon", "graphite"]}])
    [{'value': 'CF', 'words': 'carbon'}, {'value': 'CF', 'words': 'graphite'}]
    """
    if isinstance(suggested, list):
        return [part for element in suggested for part in parts_of(element)]
    if isinstance(suggested, dict):
        return [suggested | {"words": words} for words in parts_of(suggested.get("words"))]
    return [] if suggested is None else [suggested]


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise UnfoundedError(otherwise)


def _require_numbers(catalog: Catalog, name: str) -> None:
    cells = catalog.columns.get(name)
    _require(cells and cells.is_numeric, "the cells are not numbers")


def _require_own_name(catalog: Catalog, name: str, words: Any) -> None:
    _require(is_phrase(words), "it is not a short phrase")
    others = (c.attribute for n, c in catalog.contents.shown.items() if n != name)
    taken = {value_key(text) for other in others for text in (other.name, other.label)}
    _require(value_key(words) not in taken, "another column is called that")


def _apply_label(catalog: Catalog, name: str, column: ColumnSchema, label: Any) -> ColumnSchema:
    """Apply a label; as a synonym only, if the interpreter has word lists for the present one."""
    _require_own_name(catalog, name, label)
    attribute = catalog.contents.shown[name].attribute
    known = tables_for(attribute.label, attribute.meaning.topic)
    if known and known != tables_for(label, attribute.meaning.topic):
        return _apply_other_name(catalog, name, column, label)
    return replace(column, label=label)


def _apply_other_name(
    catalog: Catalog, name: str, column: ColumnSchema, words: Any
) -> ColumnSchema:
    _require_own_name(catalog, name, words)
    return replace(column, names=tuple(dict.fromkeys([*column.names, words])))


def _apply_unit(catalog: Catalog, name: str, column: ColumnSchema, unit: Any) -> ColumnSchema:
    _require(is_phrase(unit), "it is not a short phrase")
    _require_numbers(catalog, name)
    if column.unit:
        _require(unit_named(unit) == unit_named(column.unit), f"the table has it in {column.unit}")
    return replace(column, unit=column.unit or unit)


def _apply_measure(catalog: Catalog, name: str, column: ColumnSchema, given: Any) -> ColumnSchema:
    _require(given in list(Measure), "there is no such measure")
    measure, cells = Measure(given), catalog.columns.get(name)
    if measure is column.meaning.measure:
        return column
    _require(not (column.unit and column.meaning.measure), f"the table has it in {column.unit}")
    if isinstance(cells, NumberColumn):
        low, high = _POSSIBLE_RANGES.get(measure, (0, math.inf))
        numbers = cells.distinct
        _require(((low <= numbers) & (numbers <= high)).all(), "the numbers are out of its range")
        _require(measure not in _COUNTED or not (numbers % 1).any(), "the numbers have fractions")
    else:
        _require(cells and cells.is_graded and measure in _IN_STEPS, "the cells are not numbers")
    is_main = catalog.main_column(measure) is None
    return replace(column, meaning=replace(column.meaning, measure=measure, main=is_main))


def _apply_better(catalog: Catalog, name: str, column: ColumnSchema, better: Any) -> ColumnSchema:
    _require(better in ("more", "less"), "it is neither more nor less")
    _require(name in catalog.columns and catalog.columns[name].is_graded, "the cells have no order")
    return replace(column, meaning=replace(column.meaning, better=better))


def _apply_limit(catalog: Catalog, name: str, column: ColumnSchema, limit: Any) -> ColumnSchema:
    _require(limit in ("min", "max"), "it is neither min nor max")
    _require_numbers(catalog, name)
    return replace(column, meaning=replace(column.meaning, limit=limit))


def _apply_synonym(catalog: Catalog, name: str, column: ColumnSchema, entry: Any) -> ColumnSchema:
    cells = catalog.columns.get(name)
    if not (isinstance(entry, dict) and cells and cells.has_words):
        raise UnfoundedError("the column has no such value")
    value, words = cells.canonical_value(str(entry.get("value"))), entry.get("words")
    _require(value is not None, "the column has no such value")
    if not is_phrase(words):
        raise UnfoundedError("it is not a short phrase")
    _require(cells.canonical_value(words) in (None, value), "that is another value")
    known = tuple(dict.fromkeys([*column.synonyms.get(str(value), ()), words]))
    return replace(column, synonyms={**column.synonyms, str(value): known})


# A measure comes before a unit, so that only a unit from the table can contradict it.
CHECKS: dict[str, Callable[[Catalog, str, ColumnSchema, Any], ColumnSchema]] = {
    "label": _apply_label,
    "names": _apply_other_name,
    "measure": _apply_measure,
    "unit": _apply_unit,
    "better": _apply_better,
    "limit": _apply_limit,
    "synonyms": _apply_synonym,
}
