"""How close in meaning a text is to a catalog's items and values."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from threading import Lock

import numpy as np

from advisor.catalog.arrays import Floats, Rows
from advisor.catalog.contents import Contents
from advisor.catalog.search.embedder import Embedder, Vectors, cosines
from advisor.catalog.search.item_texts import item_texts, value_texts
from advisor.catalog.search.model_loading import load_embedder
from advisor.catalog.search.vector_cache import VectorCache, cache_folder

MOST_ROWS = 30_000  # that one search embeds
_SAMPLE = 128  # items that stand for the whole catalog
_DISCOUNT = 0.4


class VectorSearch:
    """The search by meaning, whose scores are cosines of embeddings, from -1 to 1.

    The catalog's own texts are embedded when first needed, and kept on disk. A text that is passed
    in, which may be a user's, stays in memory. Threads may share one search.
    """

    def __init__(self, contents: Contents, embedder: Embedder) -> None:
        self._contents = contents
        self._embedder = embedder
        self._cache = VectorCache(embedder, cache_folder())
        self._lock = Lock()
        self._items: Vectors = np.empty((0, embedder.width), np.float32)
        self._slots = np.full(len(contents.ids), -1)  # of each row in _items

    @classmethod
    def open(cls, contents: Contents) -> "VectorSearch | None":
        """Create the search for a catalog's contents, or return None if there is no model."""
        embedder = load_embedder()
        return None if embedder is None else cls(contents, embedder)

    def closeness(self, text: str, others: Sequence[str]) -> Floats:
        """Return the cosine of a text with each of some other short ones."""
        if not others:
            return np.empty(0)
        vector = self._embedder.vector
        return cosines(np.stack(list(map(vector, others))), vector(text))

    def value_closeness(self, text: str) -> dict[str, Floats]:
        """Return a text's cosine with each value, by column and in the order of the codes.

        A yes/no column has one cosine, for its label. Numbers, proper names, minor columns and
        those of very many values are left out.
        """
        vector = self._embedder.vector(text)
        return {name: cosines(values, vector) for name, values in self._values.items()}

    def item_closeness(self, text: str, rows: Rows) -> Floats:
        """Return a text's cosine with each row, or zeros for more than `MOST_ROWS` rows.

        What the text has in common with the average item is discounted. Without that, bland items
        come near the top of every search.
        """
        if len(rows) > MOST_ROWS:
            return np.zeros(len(rows))
        vector, centre = self._embedder.vector(text), self._centre
        common = centre * (vector @ centre) / (centre @ centre)
        return self._item_cosines(np.rint(vector - _DISCOUNT * common), rows)

    def _item_cosines(self, vector: Vectors, rows: Rows) -> Floats:
        if (self._slots.take(rows) < 0).any():
            self._embed(rows)
        slots, items = self._slots.take(rows), self._items
        # Copying a vector costs several times as much as multiplying it.
        if 4 * len(rows) < len(items):
            return cosines(items[slots], vector)
        return cosines(items, vector).take(slots)

    @cached_property
    def _centre(self) -> Vectors:
        sample = np.unique(np.linspace(0, len(self._slots) - 1, _SAMPLE, dtype=np.intp))
        vectors = self._cache.vectors(item_texts(self._contents, sample))
        centre: Vectors = np.rint(vectors.mean(axis=0))
        return centre

    @cached_property
    def _values(self) -> dict[str, Vectors]:
        texts = value_texts(self._contents)
        vectors = self._cache.vectors(list(chain.from_iterable(texts.values())))
        ends = np.cumsum([len(values) for values in texts.values()], dtype=np.intp)
        return dict(zip(texts, np.split(vectors, ends), strict=False))

    def _embed(self, rows: Rows) -> None:
        with self._lock:
            new = np.unique(rows[self._slots.take(rows) < 0])
            vectors = self._cache.vectors(item_texts(self._contents, new))
            # In this order, so that other threads can read without the lock.
            self._items = np.concatenate((self._items, vectors))
            self._slots[new] = np.arange(len(self._items) - len(new), len(self._items))
