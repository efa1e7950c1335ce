"""Inferring a table's schema: the id, the name, each column's role and kind, and the noun."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from advisor.catalog.amounts import read_amounts
from advisor.catalog.headers import header_words, label_of
from advisor.catalog.kinds import infer_kind
from advisor.catalog.roles import is_marked_as_detail, not_worth_asking, role_of
from advisor.catalog.schema import ColumnSchema, Role, Schema
from advisor.catalog.schema_file import Overrides
from advisor.catalog.shipped import word_list
from advisor.catalog.table import Table
from advisor.catalog.topics import topic_of
from advisor.errors import AdvisorError, unknown_name

_CONSTRAINED = (Role.ASK, Role.FILTER)


def infer_schema(table: Table, attributes: Sequence[str] | None, given: Overrides) -> Schema:
    """Columns keep the file's order, except that `attributes` come first, in theirs."""
    if isinstance(attributes, str):
        raise AdvisorError(f"attributes is a list of column names, such as [{attributes!r}].")
    stated = {_column_called(table, name): dict(keys) for name, keys in given.columns.items()}
    named = [_column_called(table, name) for name in attributes or ()]
    for name in named:
        stated.setdefault(name, {})["role"] = Role.ASK
    for role, find in ((Role.ID, _id_column), (Role.NAME, _name_column)):
        claimed = [name for name, keys in stated.items() if keys.get("role") is role]
        if len(claimed) > 1:
            raise AdvisorError(
                f"The schema gives the role {role} to {' and '.join(claimed)}. Keep one."
            )
        free = [
            name for name in table.columns if not stated.get(name, {}).keys() & {"role", "kind"}
        ]
        if not claimed and (found := find(table, free)):
            stated.setdefault(found, {})["role"] = role

    columns = {
        name: _describe(table, name, stated.get(name, {}))
        for name in dict.fromkeys([*named, *table.columns])
    }
    inferred = {
        n: c for n, c in columns.items() if c.role is Role.ASK and "role" not in stated.get(n, {})
    }
    for name in inferred if attributes is not None else not_worth_asking(table, inferred):
        columns[name] = replace(columns[name], role=Role.FILTER)
    return Schema(
        given.noun or _noun(table, columns),
        columns,
        given.encoding,
        given.part,
        given.credit or table.credit,
    )


def _column_called(table: Table, name: str) -> str:
    for header in (name, *table.columns):
        if header in table.columns and header.casefold() == str(name).strip().casefold():
            return header
    raise unknown_name(f"{table.name} has no column", name, table.columns)


def _describe(table: Table, name: str, given: Mapping[str, object]) -> ColumnSchema:
    label, role = str(given.get("label", label_of(name))), given.get("role")
    wants_kind = bool(given.keys() & {"kind", "order", "separator", "synonyms", "weight"})
    if role is None and not wants_kind and is_marked_as_detail(name, label):
        role = Role.SHOW
    if isinstance(role, Role) and role not in _CONSTRAINED:
        return ColumnSchema(role, label=label if role is Role.SHOW else "")
    column = infer_kind(table, name, given)
    if role is None:
        role = role_of(column, table.columns[name])
        if role is Role.SHOW and not wants_kind:
            return ColumnSchema(Role.SHOW, label=label)
        column = replace(column, role=Role.FILTER if role is Role.SHOW else role)
    return column


def _uniqueness(table: Table, name: str) -> float:
    return len(table.columns[name].texts) / len(table)


def _marked(table: Table, names: list[str], role: Role) -> str | None:
    """The column headed just so, or else the most unique one whose header ends so."""
    marks = word_list("headers")[role]
    marked = [name for name in names if set(header_words(name)[-1:]) & set(marks)]
    exact = [name for name in marked if header_words(name) == marks[:1]]
    least = 0.9 if role is Role.ID else 0.5
    likely = (name for name in marked if _uniqueness(table, name) >= least)
    return next(iter(exact), None) or max(
        likely, key=lambda name: _uniqueness(table, name), default=None
    )


def _id_column(table: Table, names: list[str]) -> str | None:
    return _marked(table, names, Role.ID)


def _name_column(table: Table, names: list[str]) -> str | None:
    """Without a marked one, the first column of short texts that mostly differ."""

    def could_name(name: str) -> bool:
        texts = table.columns[name].texts[:200]
        is_words = not read_amounts(texts) and sum(map(len, texts)) < 80 * len(texts)
        return (
            _uniqueness(table, name) > 0.8
            and is_words
            and not topic_of(label_of(name), None).only_shown
        )

    return _marked(table, names, Role.NAME) or next(filter(could_name, names), None)


def _noun(table: Table, columns: Mapping[str, ColumnSchema]) -> str:
    keys = [name for name, column in columns.items() if column.role in (Role.ID, Role.NAME)]
    topics = (topic_of(column.label, column.kind) for column in columns.values())
    plural = re.fullmatch(r"([a-z]{3,}[^aeisu])s\.[\w.]+", table.name.lower())  # tents.csv
    guesses = (
        _noun_in(keys),
        *(topic.noun for topic in topics),
        _noun_in([table.name]),
        plural and plural[1],
    )
    return next(filter(None, guesses), "option")


def _noun_in(texts: list[str]) -> str:
    letters = " ".join(
        re.findall(r"[a-z]+", " ".join(word for text in texts for word in header_words(text)))
    )
    for noun in word_list("headers")["nouns"]:
        spellings = product((noun, noun.replace(" ", "")), ("", "s", "es"))
        if any(f" {stem}{ending} " in f" {letters} " for stem, ending in spellings):
            return str(noun)
    return ""
