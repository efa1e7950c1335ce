"""Turning a table's texts into a catalog's arrays, as its schema says."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from advisor.catalog.amounts import read_amounts
from advisor.catalog.attribute import Attribute, Kind
from advisor.catalog.columns import Column, NumberColumn
from advisor.catalog.kinds import split_list
from advisor.catalog.schema import ColumnSchema, Role, Schema
from advisor.catalog.table import Cells, Table
from advisor.catalog.texts import Texts
from advisor.errors import AdvisorError, unknown_name

WEIGHT_DECAY = 0.95


@dataclass(frozen=True)
class Contents:
    schema: Schema
    ids: Texts
    names: Texts
    columns: Mapping[str, Column]
    details: Mapping[str, Texts]

    @property
    def weights(self) -> dict[str, float]:
        """The default weight of each attribute that is asked about. They fall in column order."""
        weights = {
            name: self.schema.columns[name].weight or WEIGHT_DECAY**position
            for position, name in enumerate(self.schema.with_role(Role.ASK))
        }
        return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def build_contents(table: Table, schema: Schema) -> Contents:
    def texts(role: Role) -> list[str] | None:
        return next((table.columns[name].by_row() for name in schema.with_role(role)), None)

    ids = texts(Role.ID) or texts(Role.NAME) or list(map(str, range(1, len(table) + 1)))
    if len(set(ids)) < len(ids):
        repeated = Counter(ids).most_common(1)[0][0]
        raise AdvisorError(f'{table.name} has the id "{repeated}" twice. Give each row its own.')
    return Contents(
        schema,
        Texts.pack(ids),
        Texts.pack(texts(Role.NAME) or ids),
        {
            name: _column(name, schema.columns[name], table.columns[name])
            for name in schema.with_role(Role.ASK, Role.FILTER)
        },
        {name: Texts.pack(table.columns[name].by_row()) for name in schema.with_role(Role.SHOW)},
    )


def _column(name: str, schema: ColumnSchema, cells: Cells) -> Column:
    kind = schema.kind or Kind.CHOICE
    attribute = Attribute(
        name,
        kind,
        schema.label,
        unit=schema.unit,
        question=schema.question,
    )
    if kind is Kind.NUMBER and (amounts := read_amounts(cells.texts)):
        return NumberColumn(attribute, np.array(amounts.numbers)[cells.codes])
    lists = [split_list(text, schema.separator) for text in cells.texts]
    values, ranks, code_of = _values(schema, lists)
    for value in schema.synonyms:
        if value.casefold() not in code_of:
            raise unknown_name(
                f'The schema has synonyms, but "{name}" has no value', value, values[:50]
            )
    coded = [list(dict.fromkeys(code_of[value.casefold()] for value in cell)) for cell in lists]
    width = max(1, *map(len, coded))
    padded = [cell + [len(values)] * (width - len(cell)) for cell in coded]
    slots = np.array(padded, np.min_scalar_type(len(values))).T
    return Column(replace(attribute, values=values, ranks=ranks), slots.take(cells.codes, axis=1))


def _values(
    schema: ColumnSchema, lists: list[list[str]]
) -> tuple[tuple[str, ...], tuple[int, ...], dict[str, int]]:
    """A column's values, their ranks, and the code of each spelling in lower case."""
    if schema.kind is Kind.YES_NO:
        no, yes = schema.order
        return (no[0], yes[0]), (0, 1), {v.casefold(): int(v in yes) for v in no + yes}
    ranks = {v.casefold(): rank for rank, level in enumerate(schema.order) for v in level}
    spellings: dict[str, str] = {}
    for value, _ in Counter(value for cell in lists for value in cell).most_common():
        spellings.setdefault(value.casefold(), value)
    keys = sorted(spellings, key=lambda key: (ranks.get(key, 0), key))
    return (
        tuple(spellings[key] for key in keys),
        tuple(ranks[key] for key in keys) if ranks else (),
        {key: code for code, key in enumerate(keys)},
    )
