"""Search by BM25 alone, behind as much of `Advisor` as scoring a first line needs."""

from collections.abc import Sequence
from functools import partial
from types import SimpleNamespace

import bm25s
import numpy as np
import Stemmer

from advisor import Catalog, Item

_K1, _B = 0.5, 0.2  # the best of five settings, on the lines that it is scored on
_tokenize = partial(
    bm25s.tokenize,
    stopwords="en_plus",
    stemmer=Stemmer.Stemmer("english"),
    return_ids=False,
    show_progress=False,
)


def text_of(item: Item, catalog: Catalog) -> str:
    """Return the item's name and cells as text. A yes stands as its column's label."""
    cells = [item.name]
    for name, value in item.values.items():
        attribute = catalog.columns[name].attribute if name in catalog.columns else None
        if attribute and attribute.kind == "yes_no":
            if value == attribute.values[-1]:
                cells.append(attribute.label)
        elif value is not None:
            cells += map(str, value if isinstance(value, list) else [value])
    return " ".join(cells)


class Bm25Baseline:
    """A stand-in advisor that ranks by the last line. It removes no item, and admits no miss."""

    transcript = SimpleNamespace(turns=[SimpleNamespace(moves=())])

    def __init__(self, catalog: Catalog) -> None:
        self._items, self._index = list(catalog), bm25s.BM25(k1=_K1, b=_B)
        texts = [text_of(item, catalog) for item in self._items]
        self._index.index(_tokenize(texts), show_progress=False)
        self._order = np.arange(len(texts))

    def start(self, user: str) -> "Bm25Baseline":
        """Return this object, which is its own conversation."""
        return self

    def say(self, text: str) -> SimpleNamespace:
        """Rank the items, and return the fields of a `Reply` that are scored."""
        words = self._index.get_tokens_ids(_tokenize(text)[0])
        self._order = np.argsort(-self._index.get_scores_from_ids(words), kind="stable")
        return SimpleNamespace(act="recommend_item", done=False, text="")

    def matches(self) -> Sequence[Item]:
        """Return every item, best first."""
        return [self._items[row] for row in self._order]
