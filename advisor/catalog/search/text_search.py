"""Searching all of a catalog's words, with an index for each column that is built on first use."""

import math
from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2s
from threading import Lock
from typing import NamedTuple, Protocol

import numpy as np

from advisor.catalog.arrays import Floats, Rows
from advisor.catalog.attribute import Attribute, Kind
from advisor.catalog.contents import Contents
from advisor.catalog.kinds import Column, TextColumn
from advisor.catalog.schema import Role
from advisor.catalog.search.folding import words_of
from advisor.catalog.search.word_index import WordIndex
from advisor.progress import progress

NAMES = ""  # stands for the items' names, where a column's name is expected
_INDEX_FORMAT = "2"  # change it with the words or the index, and kept indexes are built again
_IN_PROSE = 0.7  # a word says less about an item in its description than in its name or a value
_NEVER_PROSE = ("author", "cast", "address")  # topics
_PROSE_FROM = 80  # bytes an item
_WORTH_A_PROGRESS_BAR = 10_000  # documents
_KEPT_BYTES = 50_000_000  # of recent hits
_BYTES_A_HIT = 16


class Hits(NamedTuple):
    """The rows that have a phrase, ascending, and how prominently each does, up to 1."""

    rows: Rows
    strengths: Floats


class IndexCache(Protocol):
    """A place to keep built indexes. A key is a digest of the indexed texts."""

    def load(self, key: str) -> bytes | None:
        """Return the index that was saved under a key, or None."""

    def save(self, key: str, index: bytes) -> None:
        """Keep an index under a key."""


class TextSearch:
    """The search for phrases by word, whatever their case, accents or endings.

    Threads may share one. `hits(phrase, column=None)` is the search itself, with recent results
    cached.
    """

    def __init__(self, contents: Contents, cache: IndexCache | None = None) -> None:
        self._size = len(contents.ids)
        self._cache = cache
        self._lock = Lock()
        self._indexes: dict[str, WordIndex] = {}
        self._name_columns = contents.schema.with_role(Role.NAME)
        names = TextColumn(Attribute(NAMES, Kind.TEXT, "name"), contents.names)
        self.columns: Mapping[str, Column | TextColumn] = {NAMES: names} | {
            name: column for name, column in contents.shown.items() if column.has_words
        }
        self.usual = [  # the columns that are searched unless one is named
            name
            for name, column in self.columns.items()
            if not column.attribute.meaning.minor or column.attribute.meaning.topic == "tags"
        ]
        self.hits = lru_cache(min(_KEPT_BYTES // (_BYTES_A_HIT * self._size) + 1, 1024))(self._hits)

    def can_search(self, column: str) -> bool:
        """Return whether a column of this name has words."""
        return column in self.columns or column in self._name_columns

    def _hits(self, phrase: str, column: str | None = None) -> Hits:
        """Find a phrase in one column, or else in all that are usually searched."""
        if column is None:
            return self._combine(list(self.hits_by_column(phrase).values()))
        column = column if column in self.columns else NAMES
        documents, scores = self.index(column).find(words_of(phrase))
        if not len(documents):
            return Hits(documents, scores)
        rows, strengths = self.columns[column].scores_by_row(documents, scores)
        return Hits(rows, strengths * _IN_PROSE if self.is_prose(column) else strengths)

    def hits_by_column(self, phrase: str) -> dict[str, Hits]:
        """Return a phrase's hits in each usually searched column that has any."""
        found = {column: self.hits(phrase, column) for column in self.usual}
        return {column: hits for column, hits in found.items() if len(hits.rows)}

    def holds(self, phrase: str) -> bool:
        """Return whether any cell has a phrase, even in a column that is not usually searched."""
        return any(len(self.hits(phrase, column).rows) for column in self.columns)

    def rarity(self, hits: Hits) -> float:
        """Return BM25's inverse document frequency for some hits."""
        return math.log(1 + (self._size - len(hits.rows) + 0.5) / (len(hits.rows) + 0.5))

    def is_prose(self, column: str) -> bool:
        """Return whether a column holds descriptions, as against names or values."""
        found = self.columns[column]
        if column == NAMES or found.attribute.meaning.topic in _NEVER_PROSE:
            return False
        return isinstance(found, TextColumn) and len(found.texts.block) > _PROSE_FROM * self._size

    def index(self, column: str) -> WordIndex:
        """Return a column's index, loading or building it on first use."""
        with self._lock:
            if column not in self._indexes:
                self._indexes[column] = self._load_or_build(self.columns[column].documents())
            return self._indexes[column]

    def _load_or_build(self, documents: list[str]) -> WordIndex:
        if self._cache is None:
            return _build_index(documents)
        key = blake2s("\0".join([_INDEX_FORMAT, *documents]).encode()).hexdigest()
        if kept := self._cache.load(key):
            return WordIndex.unpack(kept)
        index = _build_index(documents)
        self._cache.save(key, index.pack())
        return index

    def _combine(self, found: list[Hits]) -> Hits:
        if len(found) == 1:
            return found[0]
        strengths = np.zeros(self._size)
        for hits in found:
            # Each further column adds part of what is still missing from 1.
            strengths[hits.rows] += 0.8 * hits.strengths * (1 - strengths[hits.rows])
        rows = np.flatnonzero(strengths > 0)
        return Hits(rows, strengths[rows])


def _build_index(documents: list[str]) -> WordIndex:
    is_long = len(documents) > _WORTH_A_PROGRESS_BAR
    return WordIndex.build(progress(documents, "Indexing words") if is_long else documents)
