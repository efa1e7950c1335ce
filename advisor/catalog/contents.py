"""A catalog's arrays, and building them from a table."""

from collections.abc import Mapping
from dataclasses import dataclass

from advisor.catalog.coding import code_column
from advisor.catalog.columns import Column
from advisor.catalog.ids import item_ids
from advisor.catalog.schema import Role, Schema
from advisor.catalog.table import Table
from advisor.catalog.texts import Texts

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
    named = (table.columns[name].by_row() for name in schema.with_role(Role.NAME))
    names = next(named, None) or [""] * len(table)
    return Contents(
        schema,
        Texts.pack(item_ids(table, schema, names)),
        Texts.pack(names),
        {
            name: code_column(table, name, schema.columns[name])
            for name in schema.with_role(Role.ASK, Role.FILTER)
        },
        {name: Texts.pack(table.columns[name].by_row()) for name in schema.with_role(Role.SHOW)},
    )
