"""The kind `choice`: one value out of several that have no order."""

from dataclasses import replace
from typing import Self

from advisor.catalog.kinds.coding import encode_single_values, filled_texts, usual_spellings
from advisor.catalog.kinds.column import Column
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Table


class ChoiceColumn(Column):
    """A column with one value in each cell. Its values are in alphabetical order."""

    @classmethod
    def read(cls, table: Table, name: str, schema: ColumnSchema) -> Self:
        """Read a column, giving each value its commonest spelling."""
        cells = table.columns[name]
        spellings = usual_spellings([[text] for text in filled_texts(cells, schema)], cells)
        code_of = {key: code for code, key in enumerate(sorted(spellings))}
        attribute = replace(
            schema.attribute(name), values=tuple(map(spellings.__getitem__, code_of))
        )
        return cls(attribute, encode_single_values(table, name, schema, code_of, len(code_of)))
