"""Inferring a table's schema, step by step. No step changes what a schema file states."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from advisor.catalog.attribute import Kind
from advisor.catalog.inference.hours import find_hours_column
from advisor.catalog.inference.kinds import infer_kind
from advisor.catalog.inference.labels import infer_labels
from advisor.catalog.inference.meanings import InferredColumn, infer_meaning
from advisor.catalog.inference.naming import (
    find_id_column,
    find_maker_column,
    find_name_column,
    infer_noun,
)
from advisor.catalog.inference.questions import choose_questions
from advisor.catalog.inference.relations import infer_relations
from advisor.catalog.inference.roles import is_only_shown, is_plainly_detail, private_columns
from advisor.catalog.inference.sampling import sample_column
from advisor.catalog.preparation.years import with_year_column, year_column_source
from advisor.catalog.schema import HIDDEN, ColumnSchema, Role, Schema
from advisor.catalog.schema.files import Overrides
from advisor.catalog.semantics.headers import label_of
from advisor.catalog.table import Table
from advisor.errors import AdvisorError, unknown_name

Stated = dict[str, dict[str, Any]]  # for each column, fields of `ColumnSchema`
_UNREAD = (Role.ID, Role.NAME, Role.PRIVATE, Role.IGNORE)
_IMPLY_A_KIND = {"kind", "order", "separator", "synonyms", "weight"}


def infer_schema(table: Table, attributes: Sequence[str] | None, given: Overrides) -> Schema:
    """Infer all of a table's schema that is not `given`. `attributes` are the columns to ask about.

    Columns keep the file's order, except that those asked about are in the order of asking.
    """
    if isinstance(attributes, str):
        raise AdvisorError(f"attributes is a list of column names, such as [{attributes!r}].")
    sources, table = year_column_source(table), with_year_column(table)
    stated, meanings = _by_header(table, given.columns), _by_header(table, given.meanings)
    named = list(dict.fromkeys(_column_called(table, name) for name in attributes or ()))
    for name in named:
        stated.setdefault(name, {})["role"] = Role.ASK
    _add_name_and_id(table, stated)
    _add_hours(table, stated, meanings)
    roles = {name: keys["role"] for name, keys in stated.items() if "role" in keys}

    columns = {
        name: _infer_column(table, name, label, stated.get(name, {}), meanings.get(name, {}))
        for name, label in infer_labels(table).items()
        if roles.get(name) not in _UNREAD
    }
    roles = dict.fromkeys(private_columns(columns), Role.PRIVATE) | roles
    roles |= {name: Role.IGNORE for name, source in sources.items() if roles.get(source) in HIDDEN}
    columns = infer_relations({n: c for n, c in columns.items() if roles.get(n) not in HIDDEN})
    askable = {n: c for n, c in columns.items() if n not in roles and c.schema.role is Role.FILTER}
    chosen = choose_questions(table, askable) if attributes is None else []

    schemas = {
        name: columns[name].schema
        if name in columns
        else ColumnSchema(roles[name], maker=stated.get(name, {}).get("maker", ""))
        for name in dict.fromkeys([*named, *table.columns])
    }
    schemas |= {name: replace(schemas[name], role=Role.ASK) for name in chosen}
    asked = [*named, *(n for n, role in roles.items() if role is Role.ASK and n not in named)]
    keys = [name for name, role in roles.items() if role in (Role.ID, Role.NAME)]
    noun = given.noun or infer_noun(table, keys, columns)
    order = _asked_in_order(list(schemas), chosen, asked)
    schemas = {name: schemas[name] for name in order}
    credit = given.credit or table.credit
    return Schema(noun, schemas, given.encoding, given.part, credit, given.timezone)


def _by_header(table: Table, given: Mapping[str, Mapping[str, Any]]) -> Stated:
    """Return what is stated, with each column's name spelled as the table spells it."""
    return {
        _column_called(table, name): {
            key: _column_called(table, value) if key in ("maker", "pair") and value else value
            for key, value in keys.items()
        }
        for name, keys in given.items()
    }


def _column_called(table: Table, name: str) -> str:
    if name in table.columns:
        return name
    for header in table.columns:
        if header.casefold() == str(name).strip().casefold():
            return header
    raise unknown_name(f"{table.name} has no column", name, table.columns)


def _add_name_and_id(table: Table, stated: Stated) -> None:
    """Add the name and id columns to what is stated, unless they are there."""

    def with_role(role: Role) -> list[str]:
        return [name for name, keys in stated.items() if keys.get("role") is role]

    def unstated() -> list[str]:
        return [n for n in table.columns if not stated.get(n, {}).keys() & {"role", "kind"}]

    if len(ids := with_role(Role.ID)) > 1:
        raise AdvisorError(f"The schema gives the role id to {' and '.join(ids)}. Keep one.")
    if not with_role(Role.NAME) and (name := find_name_column(table, unstated())):
        maker = find_maker_column(table, name)
        is_hidden = stated.get(maker, {}).get("role") in HIDDEN
        inferred = {"role": Role.NAME, "maker": "" if is_hidden else maker}
        stated[name] = inferred | stated.get(name, {})
    if not ids and (found := find_id_column(table, unstated(), with_role(Role.NAME))):
        stated.setdefault(found, {})["role"] = Role.ID


def _add_hours(table: Table, stated: Stated, meanings: Stated) -> None:
    """Add the opening hours to what is stated. They filter, and are never asked about."""
    names = [name for name, keys in stated.items() if keys.get("kind") is Kind.HOURS]
    unstated = {
        name: cells
        for name, cells in table.columns.items()
        if stated.get(name, {}).get("role", Role.FILTER) is Role.FILTER
        and _IMPLY_A_KIND.isdisjoint(stated.get(name, {}))
    }
    for name in names or filter(None, [find_hours_column(unstated)]):
        stated[name] = {"role": Role.FILTER, "kind": Kind.HOURS} | stated.get(name, {})
        meanings[name] = {"topic": "hours"} | meanings.get(name, {})
        if stated[name]["role"] is Role.ASK:
            raise AdvisorError(f'Hours cannot be asked about. Give "{name}" the role filter.')


def _infer_column(
    table: Table, name: str, label: str, given: Mapping[str, Any], given_meaning: Mapping[str, Any]
) -> InferredColumn:
    """Infer a column on its own. Unless its role is stated, it filters or is only shown."""
    cells, label = table.columns[name], given.get("label", label)
    is_text = given.get("kind") is Kind.TEXT
    if not is_text and (found := _infer_attribute(table, name, label, given, given_meaning)):
        return found if "label" in given else _label_by_topic(found, table)
    column = ColumnSchema(Role.SHOW, label=label)
    if is_text:
        column = replace(column, **given)
    return infer_meaning(name, column, sample_column(cells, column), given_meaning)


def _infer_attribute(
    table: Table, name: str, label: str, given: Mapping[str, Any], given_meaning: Mapping[str, Any]
) -> InferredColumn | None:
    """Infer a column that can be constrained. Return None if it is only to be shown."""
    cells, role = table.columns[name], given.get("role")
    is_unstated = role is None and given.keys().isdisjoint(_IMPLY_A_KIND)
    if role is Role.SHOW or (is_unstated and is_plainly_detail(name, label, cells)):
        return None
    column = replace(infer_kind(table, name, {**given, "label": label}), role=role or Role.FILTER)
    sample = sample_column(cells, column)
    if is_unstated and is_only_shown(column, cells, sample):
        return None
    return infer_meaning(name, column, sample, given_meaning)


def _label_by_topic(column: InferredColumn, table: Table) -> InferredColumn:
    """Give a column its topic's label, if there is one that no other column has."""
    label = column.topic.label
    is_available = label and label not in map(label_of, table.columns)
    return column.with_schema(label=label) if is_available else column


def _asked_in_order(names: list[str], chosen: list[str], stated: list[str]) -> list[str]:
    """Reorder the asked columns among themselves. If any were inferred, stated ones stay put."""
    moving = chosen or stated
    queue, is_moving = iter(moving), set(moving)
    return [next(queue) if name in is_moving else name for name in names]
