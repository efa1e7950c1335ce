"""The kind `text`: words about one item, which are searched and shown but sort it into no group."""

import re
from typing import Self

from advisor.catalog.arrays import Floats, Rows
from advisor.catalog.attribute import Attribute
from advisor.catalog.cells.literals import LIST_OPENINGS, list_as_text
from advisor.catalog.kinds.column import Packed
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.table import Cells, Table
from advisor.catalog.table.values import clean
from advisor.catalog.texts import Texts

_MARKUP = re.compile(r"</[a-zA-Z]\w*>|<(?:br|p|li|img|hr)\b[^<>]*>|&(?:[a-z]{2,8}|#\d{2,5});")
_BLOCKS = ("br", "p", "li", "div", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6")


class TextColumn:
    """A column with a text for each item. One that is only shown, such as a link, has no words."""

    def __init__(self, attribute: Attribute, texts: Texts, *, has_words: bool = True) -> None:
        self.attribute = attribute
        self.texts = texts
        self.has_words = has_words

    @classmethod
    def read(cls, table: Table, name: str, schema: ColumnSchema) -> Self:
        """Read a table's column, turning HTML and written-out lists into plain text."""
        cells = table.columns[name]
        if schema.kind and any(text.startswith(LIST_OPENINGS) for text in cells.texts[:100]):
            cells = cells.replace_texts(list(map(list_as_text, cells.texts)))
        if schema.kind and _MARKUP.search("\n".join(cells.texts)):
            cells = Cells(list(map(plain_text, cells.texts)), cells.codes)
        return cls(schema.attribute(name), Texts.pack(cells.by_row()), has_words=bool(schema.kind))

    def pack(self) -> Packed:
        """Serialise the column for a store."""
        return {}, self.texts.block

    def value_at(self, row: int) -> str | None:
        """Return a row's text, or None for a blank."""
        return self.texts[row] or None

    def documents(self) -> list[str]:
        """Return the texts that a search by word looks through."""
        return self.texts.unpack()

    def scores_by_row(self, documents: Rows, scores: Floats) -> tuple[Rows, Floats]:
        """Return the documents and scores as they are, since each row is one document."""
        return documents, scores


def plain_text(text: str) -> str:
    """Return a cell without its HTML, if it has any.

    >>> plain_text("<ul><li>Warm &amp; <b>dry</b></li><li>Light</li></ul>"), plain_text("a < b")
    ('Warm & dry Light', 'a < b')
    """
    if not _MARKUP.search(text):
        return text
    from bs4 import BeautifulSoup

    page = BeautifulSoup(f"<div>{text}</div>", "html.parser")
    for block in page(_BLOCKS):
        block.insert_before(" ")
        block.append(" ")
    return " ".join(clean(page.get_text()).split())
