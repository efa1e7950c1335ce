"""A catalog's data as arrays, and building them from a table and its schema."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from advisor.catalog.identity.ids import item_ids
from advisor.catalog.identity.names import own_names, shown_names
from advisor.catalog.kinds import Column, TextColumn, column_class
from advisor.catalog.preparation.years import with_year_column
from advisor.catalog.schema import Role, Schema
from advisor.catalog.table import Table
from advisor.catalog.texts import Texts
from advisor.catalog.variants import Variants

WEIGHT_DECAY = 0.95


@dataclass(frozen=True)
class Contents:
    """All that a catalog holds, and that a store keeps: its schema, ids, names and columns.

    `columns` can be constrained. `details` are only shown or searched.
    """

    schema: Schema
    ids: Texts
    names: Texts
    columns: Mapping[str, Column]  # those that can be constrained
    details: Mapping[str, TextColumn]
    notes: tuple[str, ...] = ()
    encoding: str = ""  # that the file was read in, if it is text
    variants: Variants | None = None

    @property
    def shown(self) -> dict[str, Column | TextColumn]:
        """Every column that a user may see."""
        return {**self.columns, **self.details}

    @property
    def weights(self) -> dict[str, float]:
        """The default weight of each attribute that is asked about, falling in column order."""
        weights = {
            name: self.schema.columns[name].weight or WEIGHT_DECAY**position
            for position, name in enumerate(self.schema.with_role(Role.ASK))
        }
        return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def build_contents(table: Table, schema: Schema, source: Table | None = None) -> Contents:
    """Read the table's cells as the schema says.

    `source` is the same rows before any cell was filled in or added, which must change no id.
    """
    names = own_names(table, schema)
    ids = _ids(source or table, schema, names)
    if schema.columns.keys() - table.columns.keys():
        table = with_year_column(table)
    names = shown_names(names, table, schema)
    columns = {
        name: column_class(schema.columns[name].kind).read(table, name, schema.columns[name])
        for name in schema.with_role(Role.ASK, Role.FILTER)
    }
    details = {
        name: TextColumn.read(table, name, schema.columns[name])
        for name in schema.with_role(Role.SHOW)
    }
    return Contents(
        schema, Texts.pack(ids), Texts.pack(names), columns, details, encoding=table.encoding
    )


def _ids(source: Table, schema: Schema, names: list[str]) -> list[str]:
    """Make the ids without the private columns, which a digest in an id could give away."""
    public = {
        name: cells
        for name, cells in source.columns.items()
        if schema.columns[name].role is not Role.PRIVATE
    }
    return item_ids(replace(source, columns=public or source.columns), schema, names)
