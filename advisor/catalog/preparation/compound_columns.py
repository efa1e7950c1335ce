"""Splitting columns that hold more than one thing: dicts, and numbers in unlike units."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from advisor.catalog.attribute import Kind
from advisor.catalog.cells.literals import QUOTED, parse_literal, unquote
from advisor.catalog.cells.text import is_blank, is_placeholder
from advisor.catalog.quantities import is_money, parse_quantity, unit_named
from advisor.catalog.schema import Role
from advisor.catalog.table import Cells, Table, limits
from advisor.catalog.table.records import flatten_record
from advisor.catalog.table.values import clean
from advisor.errors import AdvisorError

_SAMPLE = 200  # texts
_MOST_KEYS = 100  # more are data, such as tags with their votes, and no names of columns
_MOST_UNITS = 4
_COMMON = 0.05  # of the rows have a unit that earns a column
_NEARLY_ALL = 0.9
_SIDES = {"yes": True, "true": True, "no": False, "false": False, "": False, "none": False}

_Columns = dict[str, Cells]


def split_compound_columns(table: Table, stated: Mapping[str, Mapping[str, Any]]) -> Table:
    """Split each such column into several, unless a schema has `stated` what it is."""
    keys_of = {name.strip().casefold(): keys for name, keys in stated.items()}
    columns: _Columns = {}
    for name, cells in table.columns.items():
        parts: _Columns = {}
        for part, its_cells in _split_column(name, cells, keys_of.get(name.casefold(), {})):
            parts[part] = its_cells
            limits.check_shape(table.name, len(table), len(columns) + len(parts))
        clashes = any(part != name and (part in table.columns or part in columns) for part in parts)
        columns |= {name: cells} if clashes else parts
    return replace(table, columns=columns)


def _split_column(
    name: str, cells: Cells, stated: Mapping[str, Any]
) -> Iterator[tuple[str, Cells]]:
    sample = list(filter(_has_value, cells.texts[:: len(cells.texts) // _SAMPLE + 1]))
    if _nearly_all([text[0] == "{" and isinstance(parse_literal(text), dict) for text in sample]):
        yield from _split_dicts(name, cells, is_stated=bool(stated))
    elif _are_python_2_strings(sample):
        yield name, cells.replace_texts([_without_quotes(text) for text in cells.texts])
    elif _may_be_numbers(stated) and _has_mixed_units(sample):
        yield from _split_by_unit(name, cells).items()
    else:
        yield name, cells


def _split_dicts(name: str, cells: Cells, *, is_stated: bool) -> Iterator[tuple[str, Cells]]:
    records = list(map(_record, cells.texts))
    if (lists := _keys_as_lists(records)) is not None:
        yield name, cells.replace_texts(lists)
    elif is_stated:
        yield name, cells
    else:
        for key in dict.fromkeys(key for record in records for key in record):
            values = [record.get(key, "") for record in records]
            yield from _split_column(f"{name}.{key}", cells.replace_texts(values), {})


def _has_value(text: str) -> bool:
    return not is_blank(text, Kind.NUMBER) and not is_placeholder(text)


def _are_python_2_strings(texts: Sequence[str]) -> bool:
    return any(text.startswith("u'") for text in texts) and all(map(QUOTED.fullmatch, texts))


def _may_be_numbers(stated: Mapping[str, Any]) -> bool:
    is_attribute = stated.get("role", Role.ASK) in (Role.ASK, Role.FILTER)
    return is_attribute and stated.get("kind", Kind.NUMBER) is Kind.NUMBER


def _nearly_all(flags: Sequence[bool]) -> bool:
    return sum(flags) >= _NEARLY_ALL * len(flags) > 0


def _without_quotes(text: str) -> str:
    return unquote(text) if QUOTED.fullmatch(text) else text


def _record(text: str) -> dict[str, str]:
    """Flatten a cell's dict. Any other cell, such as one cut short, goes under the key "other"."""
    if not _has_value(text):
        return {}
    with suppress(AdvisorError):
        return {
            clean(key): clean(value)
            for key, value in flatten_record(parse_literal(text), "", 0).items()
        }
    return {"other": text}


def _keys_as_lists(records: Sequence[dict[str, str]]) -> list[str] | None:
    """Turn each dict into a list of keys, if its values are flags or its keys are very many."""
    values = [value.casefold() for record in records for value in record.values()]
    if all(value in _SIDES for value in values):
        return ["; ".join(k for k, v in r.items() if _SIDES[v.casefold()]) for r in records]
    return list(map("; ".join, records)) if len(set().union(*records)) > _MOST_KEYS else None


def _unit_family(text: str) -> str:
    """Return the family of a cell's unit. There is none in "3M", "34B" or "12 High Street"."""
    if not (quantity := parse_quantity(text)):
        return ""
    unit = unit_named(quantity.unit)
    is_known = is_money(quantity.unit) or (unit.is_physical and quantity.unit.casefold() != "m")
    return unit.family if is_known or (len(quantity.unit) > 1 and not quantity.basis) else ""


def _has_mixed_units(sample: Sequence[str]) -> bool:
    families = list(map(_unit_family, sample))
    return len(set(families) - {""}) > 1 and sum(map(bool, families)) > len(sample) / 2


def _split_by_unit(name: str, cells: Cells) -> _Columns:
    """Give each common unit a column. The commonest keeps the header, and any odd cells."""
    rows = cells.counts()
    groups = defaultdict[str, list[int]](list)
    for at, text in enumerate(cells.texts):
        if _has_value(text):
            groups[_unit_family(text)].append(at)
    sizes = {family: sum(rows[at] for at in group) for family, group in groups.items()}
    total = sum(sizes.values())
    common = [f for f in groups if f and sizes[f] >= _COMMON * total and len(groups[f]) > 1]
    common.sort(key=lambda family: (-sizes[family], family))
    is_covered = sum(map(sizes.__getitem__, common)) >= _NEARLY_ALL * total
    if not is_covered or len(common) > _MOST_UNITS or max(len(groups[f]) for f in common) < 3:
        return {name: cells}
    kept, others = list(cells.texts), {}
    for family in common[1:]:
        texts = [""] * len(kept)
        for at in groups[family]:
            texts[at], kept[at] = kept[at], ""
        units = {quantity.unit for text in texts if (quantity := parse_quantity(text))}
        others[f"{name} {max(sorted(units), key=len)}"] = cells.replace_texts(texts)
    return {name: cells.replace_texts(kept), **others}
