"""Drafting a schema: a model says what the columns mean, and the cells must bear it out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from advisor.catalog import Catalog, Measure
from advisor.catalog.data_files import prompt_text
from advisor.catalog.schema import ColumnSchema, Role, Schema
from advisor.catalog.schema.files import Overrides
from advisor.catalog.summary import (
    columns_by_importance,
    compact_json,
    introduce_catalog,
    summarize,
)
from advisor.language.model import draft_checks
from advisor.language.model.client import Model, ModelClient, UnusableAnswerError
from advisor.moves.json_schema import object_schema, type_schema

_SUMMARY_BYTES = 12_000
_TIMEOUT = 120.0  # seconds; the answer is long, and nobody waits in a chat
_MOST_QUESTIONS, _MOST_COLUMNS = 10, 50
_TEXT, _TEXTS = type_schema(str), type_schema(tuple[str, ...])
_SYNONYMS = object_schema({"value": _TEXT, "words": _TEXTS}, ["value", "words"])
_COLUMN = {
    "name": _TEXT,
    "label": _TEXT,
    "names": _TEXTS,
    "unit": _TEXT,
    "measure": type_schema(Measure),
    "better": type_schema(Literal["more", "less"]),
    "limit": type_schema(Literal["min", "max"]),
    "synonyms": {"type": "array", "items": _SYNONYMS},
}
_COLUMNS = {"type": "array", "items": object_schema(_COLUMN, ["name"])}
DRAFT_SCHEMA = object_schema({"noun": _TEXT, "questions": _TEXTS, "columns": _COLUMNS}, ["columns"])


class Draft(NamedTuple):
    """A schema, and a sentence for each suggestion that was not taken."""

    schema: Schema
    notes: list[str]


def draft_schema(catalog: Catalog, model: Model, stated: Overrides) -> Draft:
    """Ask a model about a catalog's columns, and return the schema with its sound suggestions.

    Whatever the owner has `stated` in a schema file is left as it is.
    """
    answer = ModelClient(model, default_timeout=_TIMEOUT).ask(_prompt(catalog), DRAFT_SCHEMA)
    suggestions = answer.get("columns")
    if not isinstance(suggestions, list) or not all(isinstance(s, dict) for s in suggestions):
        raise UnusableAnswerError('"columns" is not a list of objects')
    schema, notes = catalog.contents.schema, list[str]()
    columns = dict(schema.columns)
    for suggestion in suggestions:
        name = suggestion.get("name")
        if not isinstance(name, str) or name not in catalog.contents.shown:
            notes.append(f"There is no column {name!r:.60} to describe.")
            continue
        own = {*stated.columns.get(name, ()), *stated.meanings.get(name, ())}
        keys = {k: v for k, v in suggestion.items() if v and k in _COLUMN.keys() - own - {"name"}}
        columns[name] = _apply_suggestions(catalog, name, columns[name], keys, notes)
    columns = _set_questions(list(_questions(catalog, answer, notes)), columns, stated)
    noun = answer.get("noun")
    if not stated.noun and draft_checks.is_phrase(noun):
        schema = replace(schema, noun=noun)
    return Draft(replace(schema, columns=columns), notes)


def _prompt(catalog: Catalog) -> str:
    measures = f"one of {', '.join(Measure)}"
    lines = [
        prompt_text("drafting").replace("MEASURES", measures),
        f"{introduce_catalog(catalog)} The columns:",
        *map(compact_json, summarize(catalog, _SUMMARY_BYTES, _main_columns(catalog))),
    ]
    return "\n".join(lines)


def _main_columns(catalog: Catalog) -> list[str]:
    """Return the most important columns, so that the prompt has room for their values."""
    return columns_by_importance(catalog)[:_MOST_COLUMNS]


def _apply_suggestions(
    catalog: Catalog, name: str, column: ColumnSchema, keys: Mapping[str, Any], notes: list[str]
) -> ColumnSchema:
    """Apply the suggestions that pass their checks, and add a note for each that does not."""
    for key, check in draft_checks.CHECKS.items():
        for suggested in draft_checks.parts_of(keys.get(key)):
            try:
                column = check(catalog, name, column, suggested)
            except draft_checks.UnfoundedError as reason:
                notes.append(
                    f"{name}: left out the {key} {compact_json(suggested):.80}, as {reason}."
                )
    return column


def _questions(catalog: Catalog, answer: Mapping[str, Any], notes: list[str]) -> Iterator[str]:
    """Yield the suggested questions that can be asked, and add a note for each of the rest."""
    for name in draft_checks.parts_of(answer.get("questions"))[:_MOST_QUESTIONS]:
        column = catalog.contents.columns.get(str(name))
        if column and column.size > 1 and not column.is_situational:
            yield name
        else:
            notes.append(f"{name!r:.60} is no column that can be asked about.")


def _set_questions(
    questions: list[str], columns: dict[str, ColumnSchema], stated: Overrides
) -> dict[str, ColumnSchema]:
    """Mark just these columns as asked about, and put them in the order of the questions."""
    if not questions:
        return columns
    for name, column in columns.items():
        if column.role in (Role.ASK, Role.FILTER) and "role" not in stated.columns.get(name, ()):
            columns[name] = replace(column, role=Role.ASK if name in questions else Role.FILTER)
    queue = iter(dict.fromkeys(questions))
    order = [next(queue) if name in questions else name for name in columns]
    return {name: columns[name] for name in order}
