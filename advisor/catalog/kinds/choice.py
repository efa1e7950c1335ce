"""The kind `choice`: one value out of several that have no order."""

from dataclasses import replace
from typing import Self

from advisor.catalog.kinds.coding import filled_texts, single_codes, usual_spellings
from advisor.catalog.kinds.column import Column
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Table


class ChoiceColumn(Column):
    """Values in alphabetical order."""

    @classmethod
    def read(cls, table: Table, name: str, schema: ColumnSchema) -> Self:
        cells = table.columns[name]
        spellings = usual_spellings([[text] for text in filled_texts(cells, schema)], cells)
        code_of = {key: code for code, key in enumerate(sorted(spellings))}
        attribute = replace(
            schema.attribute(name), values=tuple(map(spellings.__getitem__, code_of))
        )
        return cls(attribute, single_codes(table, name, schema, code_of, len(code_of)))
