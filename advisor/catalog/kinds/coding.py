"""Turning a column's texts into integer codes, as several kinds do."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from advisor.catalog.arrays import Codes
from advisor.catalog.attribute import Kind, value_key
from advisor.catalog.cells.text import is_blank
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Cells, Table
from advisor.errors import AdvisorError, unknown_name


def filled_texts(cells: Cells, schema: ColumnSchema) -> list[str]:
    """Return a column's distinct texts, with "" for each that stands for a blank."""
    kind, blank = schema.kind or Kind.CHOICE, set(schema.blank)
    return ["" if is_blank(text, kind) or text in blank else text for text in cells.texts]


def usual_spellings(values_by_text: Sequence[Sequence[str]], cells: Cells) -> dict[str, str]:
    """Map each value's key to its commonest spelling."""
    uses: Counter[str] = Counter()
    for values, rows in zip(values_by_text, cells.counts(), strict=True):
        for value in values:
            uses[value] += rows
    spellings: dict[str, str] = {}
    for value in sorted(uses, key=lambda value: (-uses[value], value.isupper(), len(value), value)):
        spellings.setdefault(value_key(value), value)
    spellings.pop("", None)
    return spellings


def rank_by_key(order: Sequence[Sequence[str]]) -> dict[str, int]:
    """Map each value's key to its rank in a schema's order."""
    return {value_key(value): rank for rank, level in enumerate(order) for value in level}


def encode_single_values(
    table: Table, name: str, schema: ColumnSchema, code_of: Mapping[str, int], size: int
) -> Codes:
    """Encode a column that has one value in each cell. `code_of` goes by `value_key`."""
    check_synonyms(name, schema, code_of)
    codes = []
    for position, text in enumerate(filled_texts(table.columns[name], schema)):
        if text and value_key(text) not in code_of:
            problem = f"is not in the column's order, which {schema.kind} needs"
            raise bad_cell_error(table, name, position, problem)
        codes.append(code_of[value_key(text)] if text else size)
    return np.array([codes], np.min_scalar_type(size)).take(table.columns[name].codes, axis=1)


def check_synonyms(name: str, schema: ColumnSchema, code_of: Mapping[str, int]) -> None:
    """Refuse synonyms for a value that the column lacks."""
    for value in schema.synonyms:
        if value_key(value) not in code_of:
            problem = f'The schema has synonyms, but "{name}" has no value'
            raise unknown_name(problem, value, list(code_of)[:50])


def bad_cell_error(table: Table, name: str, position: int, problem: str) -> AdvisorError:
    """Return the error for the first cell that has the distinct text at `position`."""
    cells = table.columns[name]
    place = table.place_of(int((cells.codes == position).argmax()))
    return AdvisorError(
        f'{table.name}, {place}: "{cells.texts[position][:60]}" in the column "{name}" {problem}. '
        "Mend or empty the cell; or, in a --schema file, give the column another kind or "
        "list the text under blank."
    )
