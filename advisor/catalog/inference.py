"""Inferring each column's role, and the noun for an item."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from advisor.catalog.attribute import Kind
from advisor.catalog.headers import header_words, label_of
from advisor.catalog.kinds import infer_kind, split_list
from advisor.catalog.schema import ColumnSchema, Role, Schema
from advisor.catalog.schema_file import Overrides
from advisor.catalog.shipped import word_list
from advisor.catalog.table import Cells, Table
from advisor.catalog.topics import topic_of
from advisor.errors import unknown_name


def infer_schema(table: Table, attributes: Sequence[str] | None, given: Overrides) -> Schema:
    for name in (*(attributes or ()), *given.columns):
        if name not in table.columns:
            raise unknown_name(f"{table.name} has no column", name, table.columns)
    columns = {name: infer_kind(name, table.columns[name].texts) for name in attributes or ()}
    others = {name: cells for name, cells in table.columns.items() if name not in columns}
    keys = _id_and_name(others)
    for name, cells in others.items():
        column = ColumnSchema(keys[name]) if name in keys else _describe(name, cells)
        if attributes is not None and column.role is Role.ASK:
            column = replace(column, role=Role.FILTER)
        columns[name] = column
    columns = {name: replace(c, **given.columns.get(name, {})) for name, c in columns.items()}
    return Schema(given.noun or _noun(table, columns), columns)


def _id_and_name(columns: Mapping[str, Cells]) -> dict[str, Role]:
    keys: dict[str, Role] = {}
    for role in (Role.ID, Role.NAME):
        marks = word_list("headers")[role]
        marked = [name for name in columns if set(header_words(name)[-1:]) & set(marks)]
        if marked:
            keys[min(marked, key=lambda name: -len(columns[name].texts))] = role
    return keys


def _describe(name: str, cells: Cells) -> ColumnSchema:
    shown = ColumnSchema(Role.SHOW, label=label_of(name))
    if len(cells.texts) == 1:
        return shown
    column = infer_kind(name, cells.texts)
    if topic_of(column.label, column.kind).only_shown:
        return shown
    if column.kind in (Kind.CHOICE, Kind.LIST):
        values = {value for text in cells.texts for value in split_list(text, column.separator)}
        filled = np.count_nonzero(np.array(list(map(bool, cells.texts)))[cells.codes])
        if len(values) > max(20, 0.6 * filled):
            return shown
    return column


def _noun(table: Table, columns: Mapping[str, ColumnSchema]) -> str:
    nouns: list[str] = word_list("headers")["nouns"]
    keys = [name for name, column in columns.items() if column.role in (Role.ID, Role.NAME)]
    for text in (*keys, table.name):
        letters = " ".join(re.findall(r"[a-z]+", " ".join(header_words(text))))
        for noun in nouns:
            if re.search(rf"\b{noun.replace(' ', ' ?')}(s|es)?\b", letters):
                return noun
    topics = (topic_of(column.label, column.kind) for column in columns.values())
    return next((topic.noun for topic in topics if topic.noun), "option")
