"""The kind `yes_no`: a feature that an item has or lacks."""

from dataclasses import replace
from typing import Self

from advisor.catalog.attribute import Value, value_key
from advisor.catalog.kinds.coding import (
    encode_single_values,
    filled_texts,
    rank_by_key,
    usual_spellings,
)
from advisor.catalog.kinds.column import Column, Selection
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Table

NO, YES = 0, 1  # the codes
_ALWAYS_KNOWN = {"no": NO, "false": NO, "yes": YES, "true": YES}


class YesNoColumn(Column):
    """A column whose two values are no and yes, as the table spells them."""

    is_graded = True
    has_words = False

    @classmethod
    def read(cls, table: Table, name: str, schema: ColumnSchema) -> Self:
        """Read a column, with the schema's order giving the spellings of no and of yes."""
        cells, side_of = table.columns[name], rank_by_key(schema.order[:2])
        spellings = usual_spellings([[text] for text in filled_texts(cells, schema)], cells)
        values = tuple(
            next((text for key, text in spellings.items() if side_of.get(key) == side), word)
            for side, word in enumerate(("no", "yes"))
        )
        attribute = replace(schema.attribute(name), values=values, ranks=(NO, YES))
        return cls(attribute, encode_single_values(table, name, schema, side_of, 2))

    def code(self, value: Value) -> int | None:
        """Return a value's code. Yes, no, true and false are known whatever the table spells."""
        code = super().code(value)
        return _ALWAYS_KNOWN.get(value_key(str(value))) if code is None else code

    def values_beyond(self, height: float, *, upwards: bool) -> Selection | None:
        """Select yes above no, or no below yes."""
        further = YES if upwards else NO
        return None if height == further else self.selection_of(further)
