"""Turning one column's texts into codes or numbers, as its schema says."""

from collections import Counter
from dataclasses import replace

import numpy as np

from advisor.catalog.amounts import read_amounts
from advisor.catalog.attribute import Attribute, Kind, value_key
from advisor.catalog.columns import Column, NumberColumn
from advisor.catalog.kinds import is_blank, split_list
from advisor.catalog.roles import MOST_IN_A_LIST
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Cells, Table
from advisor.errors import AdvisorError, unknown_name


def attribute_of(name: str, schema: ColumnSchema) -> Attribute:
    return Attribute(
        name, schema.kind or Kind.CHOICE, schema.label, unit=schema.unit, question=schema.question
    )


def code_column(table: Table, name: str, schema: ColumnSchema) -> Column:
    attribute, cells = attribute_of(name, schema), table.columns[name]
    texts = [
        "" if is_blank(text, attribute.kind) or text in schema.blank else text
        for text in cells.texts
    ]
    if attribute.kind is Kind.NUMBER:
        if not (amounts := read_amounts(texts, schema.decimal)):
            odd = next(
                (
                    code
                    for code, text in enumerate(texts)
                    if text and not read_amounts([text], schema.decimal)
                ),
                0,
            )
            raise _misfit(table, name, odd, "is not a number in the column's one unit")
        return NumberColumn(attribute, np.array(amounts.numbers)[cells.codes])

    lists = [
        split_list(text, schema.separator if attribute.kind is Kind.LIST else "") for text in texts
    ]
    values, ranks, code_of = _values(attribute.kind, schema, lists, cells)
    for code, cell in enumerate(lists):
        if len(cell) > MOST_IN_A_LIST:
            raise _misfit(table, name, code, f"has more than {MOST_IN_A_LIST} values")
        if cell and value_key(cell[0]) not in code_of:
            raise _misfit(
                table, name, code, f"is not in the column's order, which {attribute.kind} needs"
            )
    for value in schema.synonyms:
        if value_key(value) not in code_of:
            raise unknown_name(
                f'The schema has synonyms, but "{name}" has no value', value, values[:50]
            )
    coded = [list(dict.fromkeys(code_of[value_key(value)] for value in cell)) for cell in lists]
    width = max(1, *map(len, coded))
    padded = [cell + [len(values)] * (width - len(cell)) for cell in coded]
    slots = np.array(padded, np.min_scalar_type(len(values))).T
    return Column(replace(attribute, values=values, ranks=ranks), slots.take(cells.codes, axis=1))


def _values(
    kind: Kind, schema: ColumnSchema, lists: list[list[str]], cells: Cells
) -> tuple[tuple[str, ...], tuple[int, ...], dict[str, int]]:
    """A column's values, their ranks, and the code of each spelling in lower case.

    Of spellings that differ only in case, the commonest stands for all.
    """
    uses: Counter[str] = Counter()
    for cell, rows in zip(
        lists, np.bincount(cells.codes, minlength=len(lists)).tolist(), strict=True
    ):
        for value in cell:
            uses[value] += rows
    spellings: dict[str, str] = {}
    for value in sorted(uses, key=lambda value: (-uses[value], value.isupper(), len(value), value)):
        spellings.setdefault(value_key(value), value)
    rank_of = {
        value_key(value): rank
        for rank, level in enumerate(schema.order[: 2 if kind is Kind.YES_NO else None])
        for value in level
    }
    if kind is Kind.YES_NO:
        no, yes = (
            next((s for key, s in spellings.items() if rank_of.get(key) == side), word)
            for side, word in enumerate(("no", "yes"))
        )
        return (no, yes), (0, 1), rank_of
    is_ordered = kind is Kind.ORDERED
    keys = sorted(
        (key for key in spellings if key in rank_of or not is_ordered),
        key=lambda key: (rank_of.get(key, 0), key),
    )
    steps = sorted({rank_of[key] for key in keys}) if is_ordered else []
    ranks = tuple(steps.index(rank_of[key]) for key in keys) if is_ordered else ()
    return (
        tuple(spellings[key] for key in keys),
        ranks,
        {key: code for code, key in enumerate(keys)},
    )


def _misfit(table: Table, name: str, code: int, problem: str) -> AdvisorError:
    cells = table.columns[name]
    place = table.place_of(int((cells.codes == code).argmax()))
    return AdvisorError(
        f'{table.name}, {place}: "{cells.texts[code][:60]}" in the column "{name}" {problem}. '
        "Mend or empty the cell; or, in a --schema file, give the column another kind or "
        "list the text under blank."
    )
