"""An index that finds the documents with a phrase, and scores them by BM25."""

import io
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import chain, count, islice
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from advisor.catalog.arrays import Floats, Rows
from advisor.catalog.search.folding import END, stem_words, words_of_each

_INFLECTIONS = ("", "s", "es", "ies", "ed", "d", "ing")
_DISTANT_FORM = 0.5  # how much "animal" counts for "anime", with which it shares only a stem
_PRESENCE = 0.6  # of a score comes from having the word at all, and the rest from BM25
_K1, _B = 1.5, 0.75  # BM25's usual settings
_SCANNED_UP_TO = 6  # words a document, on average
_BATCH = 1_000  # documents


@dataclass(frozen=True)
class WordIndex:
    """The documents' words in order, and their BM25 scores as a sparse matrix from bm25s.

    Short documents, such as names and values, get no matrix: bm25s takes seconds over 50,000 of
    them, and a scan of all their words takes under a millisecond.
    """

    vocabulary: NDArray[np.uint8]  # the words, as lines of UTF-8
    scores: NDArray[np.float32]
    documents: NDArray[np.int32]  # of each score
    word_starts: NDArray[np.integer[Any]]  # where each word's scores begin
    sequence: NDArray[np.unsignedinteger[Any]]  # every document's words, to find phrases in
    document_starts: NDArray[np.intp]

    @classmethod
    def build(cls, texts: Iterable[str]) -> Self:
        """Index the texts, each as one document."""
        numbers = defaultdict[str, int](count().__next__, {END: -1})
        words = chain.from_iterable(map(words_of_each, _batches(texts)))
        marked = np.fromiter(map(numbers.__getitem__, words), np.int32)
        del numbers[END]
        ends = np.flatnonzero(marked < 0)
        starts = np.append(0, ends - np.arange(len(ends)))
        sequence = marked[marked >= 0].astype(np.min_scalar_type(len(numbers)))
        matrix: dict[str, Any] = dict.fromkeys(("data", "indices", "indptr"), np.zeros(0, np.int32))
        if len(sequence) > _SCANNED_UP_TO * len(ends):
            matrix = _bm25_matrix(np.split(sequence, starts[1:-1]), dict(numbers))
        vocabulary = np.frombuffer("\n".join(numbers).encode(), np.uint8)
        return cls(
            vocabulary, matrix["data"], matrix["indices"], matrix["indptr"], sequence, starts
        )

    def pack(self) -> bytes:
        """Serialise the index for a store."""
        packed = io.BytesIO()
        np.savez(packed, *(getattr(self, field.name) for field in fields(self)))
        return packed.getvalue()

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        """Rebuild an index from what `pack` returned."""
        return cls(*np.load(io.BytesIO(packed)).values())

    @cached_property
    def words(self) -> list[str]:
        """Every word that some document has."""
        return self.vocabulary.tobytes().decode().splitlines()

    @cached_property
    def forms(self) -> dict[str, list[int]]:
        """For each stem, the numbers of the words that have it."""
        forms = defaultdict(list)
        for number, stem in enumerate(stem_words(self.words)):
            forms[stem].append(number)
        return dict(forms)

    def find(self, words: list[str]) -> tuple[Rows, Floats]:
        """Return the documents that have the words in a row, in any form, and scores up to 1."""
        forms = [self.forms.get(stem, []) for stem in stem_words(words)]
        if not forms or not all(forms):
            return np.empty(0, np.intp), np.empty(0)
        scores = np.minimum.reduce(list(map(self._scores, words, forms)))
        found = np.flatnonzero(scores > 0)
        if len(words) > 1 and len(found):
            found = self._with_phrase(found, forms)
        return found, scores[found].astype(np.float64)

    def _scores(self, word: str, forms: list[int]) -> NDArray[np.float32]:
        by_document = np.zeros(len(self.document_starts) - 1, np.float32)
        for form in forms:
            documents, scores = (
                self._matrix_scores(form) if len(self.scores) else self._scan_scores(form)
            )
            scores = _PRESENCE + (1 - _PRESENCE) * scores / scores.max()
            if not is_inflection(word, self.words[form]):
                scores *= _DISTANT_FORM
            by_document[documents] = np.maximum(by_document[documents], scores)
        return by_document

    def _matrix_scores(self, word: int) -> tuple[NDArray[Any], NDArray[np.float32]]:
        part = slice(*self.word_starts[word : word + 2])
        return self.documents[part], self.scores[part]

    def _scan_scores(self, word: int) -> tuple[NDArray[Any], NDArray[np.float32]]:
        """Compute the matrix's scores by a scan, but for a factor that all the documents share."""
        starts, places = self.document_starts, np.flatnonzero(self.sequence == word)
        documents, times = np.unique(starts.searchsorted(places, "right") - 1, return_counts=True)
        lengths = (starts[documents + 1] - starts[documents]) * (len(starts) - 1) / starts[-1]
        return documents, (times / (times + _K1 * (1 - _B + _B * lengths))).astype(np.float32)

    def _with_phrase(self, documents: Rows, forms: list[list[int]]) -> Rows:
        starts = self.document_starts[documents]
        room = (self.document_starts[documents + 1] - starts - len(forms) + 1).clip(0)
        owners = documents.repeat(room)
        places = np.arange(room.sum()) + (starts - room.cumsum() + room).repeat(room)
        for offset, numbers in enumerate(forms):
            fits = np.isin(self.sequence[places + offset], numbers)
            owners, places = owners[fits], places[fits]
        return np.unique(owners)


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    rest = iter(texts)
    while batch := list(islice(rest, _BATCH)):
        yield batch


def _bm25_matrix(documents: list[NDArray[Any]], numbers: dict[str, int]) -> dict[str, Any]:
    from bm25s import BM25

    logging.getLogger("bm25s").setLevel(logging.WARNING)  # its import sets DEBUG
    ranker, numbered = BM25(k1=_K1, b=_B), [document.tolist() for document in documents]
    ranker.index((numbered, numbers), create_empty_token=False, show_progress=False)
    return dict(ranker.scores)


def is_inflection(word: str, other: str) -> bool:
    """Return whether two words of one stem differ only as a plural or a tense does.

    >>> is_inflection("berry", "berries"), is_inflection("anime", "animal")
    (True, False)
    """

    def roots(form: str) -> set[str]:
        return {form.removesuffix(ending).rstrip("ey") for ending in _INFLECTIONS}

    return not roots(word).isdisjoint(roots(other))
