"""Find an item by its name, whatever its case, accents, spacing or punctuation."""

import re
from collections.abc import Sequence
from functools import cached_property

from advisor.catalog import Catalog
from advisor.catalog.search import NAMES, fold, words_of

_DECORATION = re.compile(r"(?<=\0)the | \([^()\0]*\)|, (the|an?)(?= \(|\0)")
_NOT_LETTERS = re.compile(r"[^\w\0]+")


class ItemNames:
    """An index of a catalog's item names. Each method returns an item's id, or None."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    @cached_property
    def _rows(self) -> dict[str, int]:
        # Folding all the names as one text is many times faster than folding each.
        keys = _keys(self._catalog.contents.names.block.decode())
        # Backwards, so that the first of several rows with one name is kept.
        return dict(zip(reversed(keys), reversed(range(len(keys))), strict=True))

    def find_offered(self, text: str, offered: Sequence[str]) -> str | None:
        """Return the offered item that has this name."""
        keys = _spellings(text)
        names = self._names(offered).items()
        return next((item for item, name in names if _keys(f"\0{name}\0")[0] in keys), None)

    def find_offered_by_part(self, text: str, offered: Sequence[str]) -> str | None:
        """Return the offered item whose name has these words in a row, if only one does."""
        part, names = f" {' '.join(words_of(text))} ", self._names(offered).items()
        having = [item for item, name in names if part in f" {' '.join(words_of(name))} "]
        return having[0] if len(having) == 1 else None

    def find_by_name(self, text: str) -> str | None:
        """Return the first item in the catalog that has this name."""
        rows = (self._rows[key] for key in _spellings(text) if key in self._rows)
        return next(map(self._catalog.id_at, rows), None)

    def find_by_word(self, word: str) -> str | None:
        """Return the item in the catalog whose name has this word, if only one does."""
        rows = self._catalog.words.hits(word, NAMES).rows
        return self._catalog.id_at(rows.item()) if len(rows) == 1 else None

    def _names(self, item_ids: Sequence[str]) -> dict[str, str]:
        known = (item for item in item_ids if self._catalog.row_of(item) is not None)
        return {item: self._catalog.item(item).name for item in known}


def _keys(block: str) -> list[str]:
    """Return the key of each name in a NUL-separated block: its letters, without "The"."""
    plain = _DECORATION.sub("", fold(block).replace("&", "and"))
    return _NOT_LETTERS.sub("", plain).split("\0")[1:-1]


def _spellings(text: str) -> list[str]:
    texts = dict.fromkeys([fold(text), fold(text).removesuffix("'s")])
    return [key for text in texts if (key := _NOT_LETTERS.sub("", text.replace("&", "and")))]
