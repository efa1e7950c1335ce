"""Inferring meanings for a stored catalog whose schema has none."""

from copy import copy
from dataclasses import replace

import numpy as np

from advisor.catalog.attribute import Kind
from advisor.catalog.contents import Contents
from advisor.catalog.inference.hours import find_hours_column
from advisor.catalog.inference.meanings import infer_meaning
from advisor.catalog.inference.relations import infer_relations
from advisor.catalog.inference.sampling import ColumnSample, sampled_rows
from advisor.catalog.kinds import Column, HoursColumn, TextColumn
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.semantics.headers import header_words, label_of
from advisor.catalog.semantics.meaning import Meaning
from advisor.catalog.table import Cells


def with_meanings(contents: Contents) -> Contents:
    """Infer meanings, units and the kind text from columns that are already built.

    Ids, names and cells stay as they are, and so do roles and labels but for the opening hours.
    """
    stored, items = contents.schema.columns, len(contents.ids)
    inferred = infer_relations(
        {
            name: infer_meaning(name, stored[name], _sample(contents.shown[name], items), {})
            for name in stored
            if name in contents.columns or name in contents.details
        }
    )
    described = {**stored, **{name: column.schema for name, column in inferred.items()}}
    columns = {name: copy(column) for name, column in contents.columns.items()}
    for name, column in columns.items():
        unit, meaning = described[name].unit, described[name].meaning
        column.attribute = replace(column.attribute, unit=unit, meaning=meaning)
    details = {
        name: TextColumn(
            described[name].attribute(name), column.texts, has_words=bool(described[name].kind)
        )
        for name, column in contents.details.items()
    }
    schema = replace(contents.schema, columns=described)
    return _with_hours(replace(contents, schema=schema, columns=columns, details=details))


def _with_hours(contents: Contents) -> Contents:
    """Turn opening hours that are stored as text into a column that filters."""
    shown = {
        name: _cells(column)
        for name, column in contents.details.items()
        if "hours" in header_words(name)
    }
    if (name := find_hours_column(shown)) is None:
        return contents
    described = ColumnSchema(Role.FILTER, Kind.HOURS, label_of(name), meaning=Meaning("hours"))
    return replace(
        contents,
        schema=replace(contents.schema, columns={**contents.schema.columns, name: described}),
        columns={**contents.columns, name: HoursColumn.from_cells(shown[name], name, described)},
        details={key: column for key, column in contents.details.items() if key != name},
    )


def _cells(column: TextColumn) -> Cells:
    texts, codes = np.unique(np.array(column.texts.unpack(), object), return_inverse=True)
    return Cells(texts.tolist(), codes.astype(np.int32))


def _sample(column: Column | TextColumn, items: int) -> ColumnSample:
    rows = sampled_rows(items)
    cells = [cell for row in rows if (cell := column.value_at(row)) is not None]
    values = [value for cell in cells for value in (cell if isinstance(cell, list) else [cell])]
    numbers = [float(value) for value in values if not isinstance(value, str)]
    return ColumnSample(
        list(map(str, values)), numbers, round(items * len(cells) / len(rows)), items
    )
