"""What each item is called."""

from advisor.catalog.attribute import Kind
from advisor.catalog.cells.text import is_blank
from advisor.catalog.headers import label_of
from advisor.catalog.schema import Role, Schema
from advisor.catalog.shipped import word_list
from advisor.catalog.table import Cells, Table
from advisor.catalog.topics import topic_of

DESCRIBING_COLUMNS = 3
_SORTS = ("brand", "type", "cuisine", "genre")


def own_names(table: Table, schema: Schema) -> list[str]:
    """Each item's cells in the columns with the role name, joined. Ids are made from these."""
    columns = [table.columns[name].by_row() for name in schema.with_role(Role.NAME)]
    if len(columns) > 1:
        return [" ".join(filter(None, parts)) for parts in zip(*columns, strict=True)]
    return columns[0] if columns else [""] * len(table)


def shown_names(own: list[str], table: Table, schema: Schema) -> list[str]:
    """The names, each after its maker where the schema gives one that the name leaves out.

    A model's trim follows it.
    """
    if not schema.with_role(Role.NAME):
        return _descriptions(table, schema) or own
    for column in schema.columns.values():
        if column.maker:
            own = list(map(_after, table.columns[column.maker].by_row(), own))
    for name in _trims(schema)[:1]:
        own = list(map(_before, own, table.columns[name].by_row()))
    return own


def _trims(schema: Schema) -> list[str]:
    """The columns that tell the versions of a model apart, where a model is the name."""
    listed = word_list("headers")
    if not all(label_of(name) in listed["models"] for name in schema.with_role(Role.NAME)):
        return []
    shown = schema.with_role(Role.ASK, Role.FILTER, Role.SHOW)
    return [name for name in shown if label_of(name) in listed["trims"]]


def _descriptions(table: Table, schema: Schema) -> list[str]:
    """Items without names go by what and where they are, and by their id: "Flat, Leeds, 1042"."""
    parts = [*_bedrooms(table, schema), *(table.columns[n] for n in _describing(table, schema))]
    ids = [table.columns[name] for name in schema.with_role(Role.ID) if parts]
    rows = zip(*(cells.by_row() for cells in (*parts, *ids)), strict=True)
    return [", ".join(filter(None, row)) for row in rows]


def _describing(table: Table, schema: Schema) -> list[str]:
    """The maker and the sort, then places from narrow to wide. Other choices make up for few."""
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
    """A home is known by them first: "2 bedrooms"."""
    for name in schema.with_role(Role.ASK, Role.FILTER):
        column, cells = schema.columns[name], table.columns[name]
        if topic_of(column.label, column.kind).noun == "home":
            word = name if name.isupper() else column.label.removeprefix("number of ")
            return [cells.respelled([_counted(text, word) for text in cells.texts])]
    return []


def _counted(text: str, word: str) -> str:
    number = text.removesuffix(".0")
    if not number.isdigit():
        return "" if is_blank(text, Kind.NUMBER) else text
    return f"{number} {word.removesuffix('s') if number == '1' else word}"


def _after(maker: str, name: str) -> str:
    return name if _says(name, maker) else f"{maker} {name}".strip()


def _before(name: str, trim: str) -> str:
    return name if is_blank(trim, Kind.CHOICE) or _says(name, trim) else f"{name} {trim}".strip()


def _says(name: str, words: str) -> bool:
    return f" {words.casefold()} " in f" {name.casefold()} "
