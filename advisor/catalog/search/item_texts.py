"""What the embedding model reads of a catalog: some columns' values, and a text for each item."""

from advisor.catalog.arrays import Rows
from advisor.catalog.contents import Contents
from advisor.catalog.kinds import Column, TextColumn

_PROPER_NAMES = ("place", "brand", "author", "cast", "person")  # topics
_MOST_VALUES = 500  # in a column whose values are compared
# Characters of an item's text. The time to embed it grows with its length.
_NAME_LENGTH, _VALUES_LENGTH, _DESCRIPTION_LENGTH = 200, 160, 300


def value_texts(contents: Contents) -> dict[str, list[str]]:
    """Return the values of each column of common words, by code; for yes/no, the label alone."""
    return {
        name: list(column.attribute.values) if column.has_words else [column.attribute.label]
        for name, column in contents.columns.items()
        if _is_common_words(column) and column.size <= _MOST_VALUES
    }


def item_texts(contents: Contents, rows: Rows) -> list[str]:
    """Return a text for each row: its name, its values, then the start of its description."""
    # A place on a scale, such as "$$" or "good", says nothing of what an item is.
    columns = [c for c in contents.columns.values() if _is_common_words(c) and not c.is_graded]
    values = [_values_by_row(column, rows) for column in columns]
    prose = [column.texts for column in _descriptions(contents)]
    texts = []
    for row, *cells in zip(rows.tolist(), *values, strict=True):
        parts = (
            contents.names[row][:_NAME_LENGTH],
            ", ".join(filter(None, cells))[:_VALUES_LENGTH],
            " ".join(column[row] for column in prose).strip()[:_DESCRIPTION_LENGTH],
        )
        texts.append(". ".join(filter(None, parts)))
    return texts


def _is_common_words(column: Column) -> bool:
    meaning = column.attribute.meaning
    if column.is_numeric or column.is_situational:
        return False
    return not meaning.minor and meaning.topic not in _PROPER_NAMES


def _values_by_row(column: Column, rows: Rows) -> list[str]:
    words = [
        *(value if _is_self_explanatory(value) else "" for value in column.attribute.values),
        "",
    ]
    cells = column.cells.take(rows, axis=1).T.tolist()
    return [", ".join(filter(None, map(words.__getitem__, codes))) for codes in cells]


def _is_self_explanatory(value: str) -> bool:
    """Return whether a value means something without its column's name, unlike "yes" or "2019"."""
    is_words = sum(map(str.isalpha, value)) > sum(map(str.isdigit, value))
    return is_words and value.lower() not in ("yes", "no")


def _descriptions(contents: Contents) -> list[TextColumn]:
    """Return the descriptions, then the texts of no known topic, but no addresses or the like."""
    return [
        column
        for topic in ("description", "")
        for column in contents.details.values()
        if column.has_words
        and column.attribute.meaning.topic == topic
        and not column.attribute.meaning.minor
    ]
