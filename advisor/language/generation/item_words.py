"""The words for an item: its name, its cells, and the answer to a question about it."""

from collections.abc import Sequence

from advisor.catalog import Catalog, Item, Value
from advisor.catalog.kinds import HoursColumn, TextColumn
from advisor.catalog.schema import ColumnSchema, Role
from advisor.language.generation.feature_phrases import feature_of
from advisor.language.generation.hours_words import week_words
from advisor.language.generation.labels import capitalize_first, is_plural
from advisor.language.generation.phrases import abridge, join_words, shorten, value_words
from advisor.language.generation.verbalizer import Verbalizer

_LONGEST_DETAIL = 300  # characters
_MOST_VALUES, _MOST_VALUES_ASKED_FOR = 8, 30
_CARD_ONLY_TOPICS = ("website",)  # a card has room for these, and a sentence has not
_WORDLESS_TOPICS = (
    "image",
    "coordinates",
)  # these make a picture or a map, and mean nothing as words


def item_facts(item: Item, verbalizer: Verbalizer) -> dict[str, str]:
    """Return the words for each of an item's known values that a user may care about, by column."""
    described = verbalizer.catalog.contents.schema.columns
    # What is asked about comes first, and then the address and the like.
    ordered = sorted(item.values.items(), key=lambda pair: _prominence(described[pair[0]]))
    return {
        name: cell_words(name, value, verbalizer)
        for name, value in ordered
        if value is not None and _matters(described[name])
    }


def _matters(column: ColumnSchema) -> bool:
    return column.role is Role.ASK or not (
        column.meaning.minor or column.meaning.topic in _WORDLESS_TOPICS
    )


def _prominence(column: ColumnSchema) -> tuple[bool, ...]:
    topic = column.meaning.topic
    return column.role is not Role.ASK, topic in _CARD_ONLY_TOPICS, not topic


def cell_words(
    name: str, cell: Value | list[Value], verbalizer: Verbalizer, most: int = _MOST_VALUES
) -> str:
    """Return a cell in words. Of a list of values, at most `most` entries are given."""
    column = verbalizer.catalog.columns.get(name)
    if column is None:
        return str(cell)
    if isinstance(column, HoursColumn):
        return week_words(str(cell))
    values = cell if isinstance(cell, list) else [cell]
    words = abridge([value_words(_rounded(value), column.attribute) for value in values], most)
    return join_words(words, "and") if len(values) > most else ", ".join(words)


def _rounded(value: Value) -> Value:
    return round(value, 2) if isinstance(value, float) and abs(value) >= 1 else value


def name_with_address(item: Item, verbalizer: Verbalizer) -> str:
    """Return an item's name, with its street address if the catalog has one."""
    column, row = address_column(verbalizer.catalog), verbalizer.catalog.row_of(item.id)
    address = column.texts[row] if column and row is not None else ""
    return f"{item.name} at {address.rstrip('.')}" if address else item.name


def address_column(catalog: Catalog) -> TextColumn | None:
    """Return the column of whole street addresses, if there is one."""
    addresses = (
        column
        for column in catalog.contents.details.values()
        if column.attribute.meaning.topic == "address"
        and column.attribute.label.endswith("address")
    )
    return next(addresses, None)


def detail_words(item: Item, columns: Sequence[str], verbalizer: Verbalizer) -> str:
    """Give an item's values in the named columns; an overview if none or "" is named."""
    if not columns or "" in columns:
        return _overview(item, verbalizer)
    values = item.values
    known = [name for name in dict.fromkeys(columns) if values.get(name) is not None]
    unknown = [verbalizer.subject(name) for name in dict.fromkeys(columns) if name not in known]
    statements = [_fact(name, values[name], verbalizer) for name in known]
    sentences = [f"For {item.name}, {join_words(statements, 'and')}."] if statements else []
    if unknown:
        lead = "" if statements else f"For {item.name}, "
        sentences.append(f"{lead}I don't know {join_words(unknown)}.")
    return " ".join(sentences)


def _overview(item: Item, verbalizer: Verbalizer) -> str:
    described = verbalizer.catalog.contents.schema.columns
    statements = [
        f"{capitalize_first(verbalizer.label(name))}: {_cut(words)}."
        for name, words in item_facts(item, verbalizer).items()
        if described[name].meaning.topic not in _CARD_ONLY_TOPICS
    ]
    if not statements:
        return f"I know nothing more about {item.name}."
    return " ".join([f"Here is {item.name}.", *statements]).replace("….", "…")


def _fact(name: str, cell: Value | list[Value], verbalizer: Verbalizer) -> str:
    label, column = verbalizer.label(name), verbalizer.catalog.columns.get(name)
    words = _cut(cell_words(name, cell, verbalizer, _MOST_VALUES_ASKED_FOR))
    if column and words in ("yes", "no"):
        statement = f"it {feature_of(column.attribute).statement(holds=words == 'yes')}"
        is_partly = words == "yes" and column.canonical_value("only") is not None
        return f"{statement}, though not only" if is_partly else statement
    is_several = is_plural(label) and not label.startswith("number of")
    if column and column.is_numeric:
        return f"the {_number_label(name, verbalizer)} is {words}"
    return f"the {label} {'are' if is_several else 'is'} {words}"


def _number_label(name: str, verbalizer: Verbalizer) -> str:
    """Return a number column's subject, with "minimum" or "maximum" if it ends a range."""
    subject = verbalizer.subject(name).removeprefix("the ")
    meaning = verbalizer.catalog.columns[name].attribute.meaning
    is_end = bool(meaning.pair) or meaning.limit == "min"
    is_unsaid = is_end and subject != verbalizer.label(name)
    return f"{meaning.limit}imum {subject}" if is_unsaid else subject


def _cut(words: str) -> str:
    return shorten(words, _LONGEST_DETAIL).rstrip(".")
