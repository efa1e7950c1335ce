"""An item in words."""

from collections.abc import Sequence

from advisor.catalog import Item
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.topics import topic_of
from advisor.language.phrases import Describer, listed, value_words

_LONGEST_DETAIL = 300


def facts(item: Item, describe: Describer) -> dict[str, str]:
    """The words for each of the item's values that is known, by column."""
    known = {}
    described = describe.catalog.contents.schema.columns
    # What is asked about comes first, and then the address and the like.
    for name, value in sorted(
        item.values.items(), key=lambda pair: _prominence(described[pair[0]])
    ):
        if value is None:
            continue
        column = describe.catalog.columns.get(name)
        values = value if isinstance(value, list) else [value]
        known[name] = ", ".join(
            value_words(v, column.attribute) if column else str(v) for v in values
        )
    return known


def _prominence(column: ColumnSchema) -> int:
    topic = topic_of(column.label, column.kind).name
    return 0 if column.role is Role.ASK else 3 if topic == "coordinates" else 1 if topic else 2


def introduction(item: Item, describe: Describer) -> str:
    """The name, and the street address where the catalog has one."""
    details = describe.catalog.contents.details
    addresses = (
        name
        for name in details
        if describe.label(name).endswith("address")
        and topic_of(describe.label(name), None).name == "address"
    )
    column, row = next(addresses, None), describe.catalog.row_of(item.id)
    address = details[column][row] if column and row is not None else ""
    return f"{item.name} at {address.rstrip('.')}" if address else item.name


def detail_words(item: Item, columns: Sequence[str], describe: Describer) -> str:
    """The named columns, or all that is known if none or "" is among them."""
    known = {name: _shortened(words) for name, words in facts(item, describe).items()}
    if not columns or "" in columns:
        return (
            f"{item.name}: "
            + (
                "; ".join(f"{describe.label(n)} {w}" for n, w in known.items())
                or "that is all I know"
            )
            + "."
        )
    told = [_fact(name, known[name], describe) for name in dict.fromkeys(columns) if name in known]
    unknown = [describe.label(name) for name in dict.fromkeys(columns) if name not in known]
    sentences = [f"For {item.name}, {listed(told, 'and')}."] * bool(told)
    if unknown:
        sentences.append(f"I don't know the {listed(unknown)} of {item.name}.")
    return " ".join(sentences)


def _fact(name: str, words: str, describe: Describer) -> str:
    label = describe.label(name)
    verb = "are" if label.endswith("s") and not label.endswith("ss") else "is"
    if words in ("yes", "no") and label.endswith("ed"):
        return f"it is a {words} to {label}"
    if words in ("yes", "no"):
        return f"there {verb} {'no ' * (words == 'no')}{label}"
    return f"the {label} {verb} {words}"


def _shortened(words: str) -> str:
    words = " ".join(words.split()).rstrip(".")
    return (
        words
        if len(words) <= _LONGEST_DETAIL
        else words[:_LONGEST_DETAIL].rpartition(" ")[0] + " …"
    )
