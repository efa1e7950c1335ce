"""A table that is ready for inference, and building a catalog's contents from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from advisor.catalog.arrays import Rows
from advisor.catalog.contents import Contents, build_contents
from advisor.catalog.inference import infer_schema
from advisor.catalog.kinds import column_class
from advisor.catalog.preparation.floors import TOTAL_FLOORS
from advisor.catalog.preparation.notes import with_cell_note
from advisor.catalog.preparation.overrides import adapt_overrides, merge_overrides
from advisor.catalog.schema import Role, Schema
from advisor.catalog.schema.files import Overrides, read_overrides
from advisor.catalog.table import Table
from advisor.catalog.variants import Variants

IN_STOCK = "In stock"  # the column that is added to a table without one of its own
ON_SALE = "On sale"
_ADDED = (IN_STOCK, ON_SALE, TOTAL_FLOORS)
Stated = Mapping[str, Mapping[str, Any]]  # the `columns` of a schema file


class VariantTable(NamedTuple):
    """A row for each variant, and the row of its product."""

    owners: Rows
    table: Table


@dataclass(frozen=True)
class PreparedTable:
    """A table with a row for each item, and what is known about it before inference.

    `source` is the table as it was read. `stated` is what preparation found out about its columns.
    `given`, the user's schema, overrides that.
    """

    source: Table
    table: Table
    given: Overrides
    stated: Stated = field(default_factory=dict)
    noun: str = ""  # only a shop's export has one
    variants: VariantTable | None = None
    notes: tuple[str, ...] = ()

    def role_given(self, header: str) -> Role | None:
        """Return the role that the user's schema gives a column, if any."""
        columns = self.given.columns
        own = (keys for name, keys in columns.items() if name.strip().lower() == header.lower())
        return next(own, {}).get("role")

    def contents(self, attributes: Sequence[str] | None) -> Contents:
        """Infer what is not stated, and read the cells. `attributes` are those to ask about."""
        given, notes = adapt_overrides(self.given, self.source, self.table, optional=_ADDED)
        stated = read_overrides({"noun": self.noun, "columns": self.stated})
        overrides = merge_overrides(stated, given, asks=attributes is None)
        schema = infer_schema(self.table, attributes, overrides)
        contents = build_contents(self.table, schema, self._table_for_ids())
        contents = with_cell_note(contents, self.table, given.columns)
        notes = (*self.source.notes, *self.notes, *notes, *contents.notes)
        return replace(contents, variants=self._variants(schema), notes=notes)

    def _table_for_ids(self) -> Table:
        """Return the table without added cells, since an id can be a digest of the item's cells."""
        if not self.noun:
            return self.source
        added = {ON_SALE} - self.source.columns.keys()
        return replace(
            self.table, columns={n: c for n, c in self.table.columns.items() if n not in added}
        )

    def _variants(self, schema: Schema) -> Variants | None:
        if self.variants is None:
            return None
        owners, table = self.variants
        columns = {
            name: column_class(schema.columns[name].kind).read(table, name, schema.columns[name])
            for name in schema.with_role(Role.ASK, Role.FILTER)
            if name in table.columns
        }
        return Variants(owners, columns)
