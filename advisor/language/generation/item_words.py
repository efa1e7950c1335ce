"""An item in words."""

from collections.abc import Sequence

from advisor.catalog import Catalog, Item, Value
from advisor.catalog.kinds import HoursColumn, TextColumn
from advisor.catalog.schema import ColumnSchema, Role
from advisor.language.generation.describer import Describer
from advisor.language.generation.feature_phrases import feature_of
from advisor.language.generation.hours_words import week_words
from advisor.language.generation.labels import capitalized, is_plural
from advisor.language.generation.phrases import listed, shortened, summed_up, value_words

_LONGEST_DETAIL = 300  # characters
_MOST_VALUES, _MOST_VALUES_ASKED_FOR = 8, 30
_NOT_TOLD = ("website",)  # a card has room for these, and a sentence has not
_NOT_READ = ("image", "coordinates")  # these make a picture or a map, and mean nothing as words


def facts(item: Item, describe: Describer) -> dict[str, str]:
    """The words for each known value that a shopper would care about, by column."""
    described = describe.catalog.contents.schema.columns
    # What is asked about comes first, and then the address and the like.
    ordered = sorted(item.values.items(), key=lambda pair: _prominence(described[pair[0]]))
    return {
        name: cell_words(name, value, describe)
        for name, value in ordered
        if value is not None and _matters(described[name])
    }


def _matters(column: ColumnSchema) -> bool:
    return column.role is Role.ASK or not (
        column.meaning.minor or column.meaning.topic in _NOT_READ
    )


def _prominence(column: ColumnSchema) -> tuple[bool, ...]:
    topic = column.meaning.topic
    return column.role is not Role.ASK, topic in _NOT_TOLD, not topic


def cell_words(
    name: str, cell: Value | list[Value], describe: Describer, most: int = _MOST_VALUES
) -> str:
    """One of an item's values, or the first `most` of a list of them."""
    column = describe.catalog.columns.get(name)
    if column is None:
        return str(cell)
    if isinstance(column, HoursColumn):
        return week_words(str(cell))
    values = cell if isinstance(cell, list) else [cell]
    words = summed_up([value_words(_rounded(value), column.attribute) for value in values], most)
    return listed(words, "and") if len(values) > most else ", ".join(words)


def _rounded(value: Value) -> Value:
    return round(value, 2) if isinstance(value, float) and abs(value) >= 1 else value


def introduction(item: Item, describe: Describer) -> str:
    """The name, and the street address where the catalog has one."""
    column, row = address_column(describe.catalog), describe.catalog.row_of(item.id)
    address = column.texts[row] if column and row is not None else ""
    return f"{item.name} at {address.rstrip('.')}" if address else item.name


def address_column(catalog: Catalog) -> TextColumn | None:
    """The column of whole street addresses, if there is one."""
    addresses = (
        column
        for column in catalog.contents.details.values()
        if column.attribute.meaning.topic == "address"
        and column.attribute.label.endswith("address")
    )
    return next(addresses, None)


def detail_words(item: Item, columns: Sequence[str], describe: Describer) -> str:
    """The named columns, or all that matters if none or "" is among them."""
    if not columns or "" in columns:
        return _overview(item, describe)
    values = item.values
    known = [name for name in dict.fromkeys(columns) if values.get(name) is not None]
    unknown = [describe.subject(name) for name in dict.fromkeys(columns) if name not in known]
    told = [_fact(name, values[name], describe) for name in known]
    sentences = [f"For {item.name}, {listed(told, 'and')}."] if told else []
    if unknown:
        lead = "" if told else f"For {item.name}, "
        sentences.append(f"{lead}I don't know {listed(unknown)}.")
    return " ".join(sentences)


def _overview(item: Item, describe: Describer) -> str:
    described = describe.catalog.contents.schema.columns
    told = [
        f"{capitalized(describe.label(name))}: {_cut(words)}."
        for name, words in facts(item, describe).items()
        if described[name].meaning.topic not in _NOT_TOLD
    ]
    if not told:
        return f"I know nothing more about {item.name}."
    return " ".join([f"Here is {item.name}.", *told]).replace("….", "…")


def _fact(name: str, cell: Value | list[Value], describe: Describer) -> str:
    label, column = describe.label(name), describe.catalog.columns.get(name)
    words = _cut(cell_words(name, cell, describe, _MOST_VALUES_ASKED_FOR))
    if column and words in ("yes", "no"):
        statement = f"it {feature_of(column.attribute).statement(holds=words == 'yes')}"
        is_partly = words == "yes" and column.spelled("only") is not None
        return f"{statement}, though not only" if is_partly else statement
    is_several = is_plural(label) and not label.startswith("number of")
    if column and column.is_numeric:
        return f"the {_number_label(name, describe)} is {words}"
    return f"the {label} {'are' if is_several else 'is'} {words}"


def _number_label(name: str, describe: Describer) -> str:
    """The column's subject, which must still say which end of a range it is."""
    subject = describe.subject(name).removeprefix("the ")
    meaning = describe.catalog.columns[name].attribute.meaning
    is_end = bool(meaning.pair) or meaning.limit == "min"
    is_unsaid = is_end and subject != describe.label(name)
    return f"{meaning.limit}imum {subject}" if is_unsaid else subject


def _cut(words: str) -> str:
    return shortened(words, _LONGEST_DETAIL).rstrip(".")
