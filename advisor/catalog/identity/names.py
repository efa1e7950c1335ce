"""Making each item's name from the table's columns."""

from advisor.catalog.attribute import Kind
from advisor.catalog.cells.text import is_blank
from advisor.catalog.data_files import word_list
from advisor.catalog.schema import Role, Schema
from advisor.catalog.semantics.headers import label_of
from advisor.catalog.semantics.topics import topic_of
from advisor.catalog.table import Cells, Table

DESCRIBING_COLUMNS = 3
_SORTS = ("brand", "type", "cuisine", "genre")


def own_names(table: Table, schema: Schema) -> list[str]:
    """Join each item's cells in the columns with the role name. Ids are made from these."""
    columns = [table.columns[name].by_row() for name in schema.with_role(Role.NAME)]
    if len(columns) > 1:
        return [" ".join(filter(None, parts)) for parts in zip(*columns, strict=True)]
    return columns[0] if columns else [""] * len(table)


def shown_names(own: list[str], table: Table, schema: Schema) -> list[str]:
    """Return the names to show: each with its maker before it and its trim after it, if needed."""
    if not schema.with_role(Role.NAME):
        return _made_up_names(table, schema) or own
    for column in schema.columns.values():
        if column.maker:
            own = list(map(_with_maker, table.columns[column.maker].by_row(), own))
    for name in _trims(schema)[:1]:
        own = list(map(_with_trim, own, table.columns[name].by_row()))
    return own


def _trims(schema: Schema) -> list[str]:
    """Return the columns that tell the versions of a model apart, where a model is the name."""
    listed = word_list("headers")
    if not all(label_of(name) in listed["models"] for name in schema.with_role(Role.NAME)):
        return []
    shown = schema.with_role(Role.ASK, Role.FILTER, Role.SHOW)
    return [name for name in shown if label_of(name) in listed["trims"]]


def _made_up_names(table: Table, schema: Schema) -> list[str]:
    """Name items by what and where they are, and by their id: "Flat, Leeds, 1042"."""
    parts = [
        *_bedrooms(table, schema),
        *(table.columns[n] for n in _describing_columns(table, schema)),
    ]
    ids = [table.columns[name] for name in schema.with_role(Role.ID) if parts]
    rows = zip(*(cells.by_row() for cells in (*parts, *ids)), strict=True)
    return [", ".join(filter(None, row)) for row in rows]


def _describing_columns(table: Table, schema: Schema) -> list[str]:
    """Choose the columns for a made-up name: maker and sort, then places from narrow to wide."""
    topics = {
        name: schema.columns[name].meaning.topic
        for name in schema.with_role(Role.ASK, Role.FILTER)
        if schema.columns[name].kind is Kind.CHOICE and not schema.columns[name].meaning.minor
    }
    firsts = {topic: name for name, topic in reversed(topics.items())}
    sorts = [firsts[topic] for topic in _SORTS if topic in firsts]
    places = [name for name, topic in topics.items() if topic == "place"]
    places.sort(key=lambda name: -len(table.columns[name].texts))
    chosen = [*sorts[:2], *places[:2]]
    others = [name for name in topics if name not in chosen and len(chosen) < 2]
    return [*chosen, *others][:DESCRIBING_COLUMNS]


def _bedrooms(table: Table, schema: Schema) -> list[Cells]:
    """Return the cells that start a home's name, such as "2 bedrooms", if there are any."""
    for name in schema.with_role(Role.ASK, Role.FILTER):
        column, cells = schema.columns[name], table.columns[name]
        if topic_of(column.label, column.kind).noun == "home":
            word = name if name.isupper() else column.label.removeprefix("number of ")
            return [cells.replace_texts([_spell_count(text, word) for text in cells.texts])]
    return []


def _spell_count(text: str, word: str) -> str:
    number = text.removesuffix(".0")
    if not number.isdigit():
        return "" if is_blank(text, Kind.NUMBER) else text
    return f"{number} {word.removesuffix('s') if number == '1' else word}"


def _with_maker(maker: str, name: str) -> str:
    return name if _contains_words(name, maker) else f"{maker} {name}".strip()


def _with_trim(name: str, trim: str) -> str:
    return (
        name
        if is_blank(trim, Kind.CHOICE) or _contains_words(name, trim)
        else f"{name} {trim}".strip()
    )


def _contains_words(name: str, words: str) -> bool:
    return f" {words.casefold()} " in f" {name.casefold()} "
