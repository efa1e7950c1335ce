"""Finding the columns, values and items that resemble an utterance's words.

The prompt includes them, so that a model can spell them as the catalog does.
"""

import re
from typing import Any

import numpy as np

from advisor.catalog import Catalog, Floats
from advisor.catalog.search import fold, stem_words, words_of
from advisor.catalog.search.text_search import NAMES
from advisor.catalog.search.word_index import WordIndex
from advisor.catalog.summary import LONGEST_VALUE, truncate_text

MOST_WORDS = 40
_MOST_VALUES = 8  # of one column
_MOST_ITEMS = 4
_EVERYDAY_FROM = 5.7  # on the Zipf scale: "the", "want", "something"
_TYPO_FROM = 80  # rapidfuzz's ratio
_ENOUGH_OF_A_NAME = 0.6
_CONTRACTION = re.compile(r"'(?:d|ll|m|re|t|ve)\b")


def content_words(utterance: str) -> list[str]:
    """Return an utterance's words, folded and without the most everyday ones.

    >>> content_words("I'd like something with Crème Brûlée")
    ['creme', 'brulee']
    """
    from wordfreq import zipf_frequency

    words = dict.fromkeys(words_of(_CONTRACTION.sub("", fold(utterance))))
    return [word for word in words if zipf_frequency(word, "en") < _EVERYDAY_FROM][:MOST_WORDS]


def similar_columns(catalog: Catalog, words: list[str], names: list[str]) -> list[str]:
    """Return the named columns whose label has some of the words, the most alike first."""
    said, shares = set(stem_words(words)), {}
    for name in names:
        header = set(stem_words(words_of(catalog.contents.shown[name].attribute.label)))
        if header & said:
            shares[name] = len(header & said) / len(header)
    return sorted(shares, key=lambda name: -shares[name])


def similar_values(catalog: Catalog, words: list[str]) -> list[dict[str, Any]]:
    """Return for each column the values that consist most of the words, or of near spellings."""
    found = []
    for name, column in catalog.columns.items():
        if not column.has_words:
            continue
        index = catalog.words.index(name)
        shares = _shares(index, [_correct_spelling(word, index) for word in words])
        best = np.lexsort((-column.totals, -shares))[:_MOST_VALUES].tolist()
        values = [str(column.values[code]) for code in best if shares[code]]
        if values := [value for value in values if len(value) <= 2 * LONGEST_VALUE]:
            found.append((shares.max(), {"column": name, "values": values}))
    return [entry for _, entry in sorted(found, key=lambda pair: -pair[0])]


def named_items(catalog: Catalog, utterance: str) -> list[dict[str, str]]:
    """Return the items that have most of their name in the utterance."""
    shares = _shares(
        catalog.words.index(NAMES), list(dict.fromkeys(words_of(utterance)))[:MOST_WORDS]
    )
    rows = (-shares).argsort(kind="stable")[:_MOST_ITEMS].tolist()
    return [
        {
            "id": catalog.id_at(row),
            "name": truncate_text(catalog.contents.names[row], LONGEST_VALUE),
        }
        for row in rows
        if shares[row] >= _ENOUGH_OF_A_NAME
    ]


def mention_counts(catalog: Catalog, words: list[str]) -> list[dict[str, Any]]:
    """Count for each word the items that have it in their name, and in each text column."""
    texts = [name for name in catalog.words.usual if name not in catalog.columns]
    names = catalog.contents.schema.name_column or NAMES
    counts = {
        word: {name or names: len(catalog.words.hits(word, name).rows) for name in texts}
        for word in words
    }
    return [
        {word: {name: count for name, count in by_column.items() if count}}
        for word, by_column in counts.items()
        if any(by_column.values())
    ]


def _correct_spelling(word: str, index: WordIndex) -> str:
    from rapidfuzz import fuzz, process

    if not word.isalpha() or len(index.find([word])[0]):
        return word
    closest = process.extractOne(word, index.words, scorer=fuzz.ratio, score_cutoff=_TYPO_FROM)
    return closest[0] if closest else word


def _shares(index: WordIndex, words: list[str]) -> Floats:
    """Return for each document the share of its words that are among these."""
    lengths = np.diff(index.document_starts)
    shared = np.zeros(len(lengths))
    for word in words:
        shared[index.find([word])[0]] += 1
    shares: Floats = shared / lengths.clip(1)
    return shares.clip(max=1)
