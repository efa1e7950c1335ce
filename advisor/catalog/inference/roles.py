"""Inferring which columns can be constrained, which are only shown, and which are private."""

import numpy as np

from advisor.catalog.attribute import Kind
from advisor.catalog.data_files import word_list
from advisor.catalog.inference.evidence import infer_topic
from advisor.catalog.inference.free_text import (
    FEW_VALUES,
    NEAR_UNIQUE,
    is_free_list,
    is_partly_prose,
)
from advisor.catalog.inference.meanings import InferredColumn, InferredColumns, is_reference
from advisor.catalog.inference.sampling import ColumnSample, filled_counts, sample_column
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.semantics.headers import label_of
from advisor.catalog.table import Cells

_LONGEST_MEAN_VALUE = 50  # characters, on average


def is_plainly_detail(name: str, label: str, cells: Cells) -> bool:
    """Return whether a column is a link, an address or a reference, before inferring its kind."""
    as_text = ColumnSchema(Role.SHOW, label=label)
    topic = infer_topic(as_text, sample_column(cells, as_text))
    is_no_flag = not topic.kinds or len(cells.texts) > FEW_VALUES
    return is_reference(name, label) or (
        topic.only_shown and topic.suits(Kind.NUMBER) and is_no_flag
    )


def is_only_shown(schema: ColumnSchema, cells: Cells, sample: ColumnSample) -> bool:
    """Return whether the cells sort the items into no groups, being all different or all alike."""
    topic = infer_topic(schema, sample)
    distinct = int(np.count_nonzero(filled_counts(cells, schema)))
    is_tick = schema.kind is Kind.YES_NO and 0 < sample.filled < sample.rows
    if topic.only_shown or (distinct <= 1 and not is_tick):
        return True
    if schema.kind is Kind.LIST:
        is_people = topic.name in ("cast", "author")
        return _is_prose(sample) or is_free_list(cells, schema, sample, is_people=is_people)
    return schema.kind is Kind.CHOICE and _is_free_text(cells, sample, distinct)


def _is_free_text(cells: Cells, sample: ColumnSample, distinct: int) -> bool:
    is_unique = distinct > max(FEW_VALUES, NEAR_UNIQUE * sample.filled)
    return is_unique or _is_prose(sample) or is_partly_prose(cells)


def private_columns(columns: InferredColumns) -> list[str]:
    """Return the owner's own columns: margins, suppliers, and a cost that stands beside a price."""
    costs = {name for name, column in columns.items() if _is_cost(name, column)}
    has_price = any(
        column.topic.name == "price" and not column.is_level and name not in costs
        for name, column in columns.items()
    )
    return [n for n, c in columns.items() if c.topic.private or (has_price and n in costs)]


def _is_cost(header: str, column: InferredColumn) -> bool:
    """Return whether a column is labelled as a cost, even with a number, as "cost 2" is."""
    labels = {column.schema.label, label_of(header.rstrip("0123456789 ") or header)}
    return not labels.isdisjoint(word_list("headers")["costs"])


def _is_prose(sample: ColumnSample) -> bool:
    return sample.mean_length > _LONGEST_MEAN_VALUE
