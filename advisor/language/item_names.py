"""Finding an item by its name, whatever its case, accents, spacing or punctuation."""

import re
from itertools import islice

from advisor.catalog import Catalog
from advisor.language.words import fold

_DECORATION = re.compile(r"(?<=\0)the | \([^()\0]*\)|, (the|an?)(?= \(|\0)")
_NOT_LETTERS = re.compile(r"[^\w\0]+")


class ItemNames:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        # Folding all the names as one text is many times faster than folding each.
        block = fold(catalog.contents.names.block.decode()).replace("&", "and")
        self._block = block
        keys = _NOT_LETTERS.sub("", _DECORATION.sub("", block)).split("\0")[-2:0:-1]
        self._rows = dict(zip(keys, range(len(keys) - 1, -1, -1), strict=True))

    def find(self, folded: str, on_show: tuple[str, ...]) -> str | None:
        """The id of an item with this name: one on show if there is one, else the first."""
        key = _NOT_LETTERS.sub("", folded.replace("&", "and"))
        row = self._rows.get(key, self._rows.get(key[:-1]) if folded.endswith("'s") else None)
        if row is None:
            return None
        names = self._catalog.contents.names
        rows = (self._catalog.row_of(item_id) for item_id in on_show)
        namesakes = (shown for shown in rows if shown is not None and names[shown] == names[row])
        return self._catalog.id_at(next(namesakes, row))

    def find_by_word(self, word: str, on_show: tuple[str, ...]) -> str | None:
        """The one item, among those on show or else among all, whose name has this word."""
        catalog, pattern = self._catalog, re.compile(rf"{re.escape(fold(word))}\b")
        known = (item_id for item_id in on_show if catalog.row_of(item_id) is not None)
        having = [item_id for item_id in known if pattern.search(fold(catalog.item(item_id).name))]
        starts = (
            m.start()
            for m in pattern.finditer(self._block)
            if not self._block[m.start() - 1].isalnum()
        )
        rows = (self._block.count("\0", 0, start) - 1 for start in islice(starts, 2))
        having = having or list(map(catalog.id_at, rows))
        return having[0] if len(having) == 1 else None
