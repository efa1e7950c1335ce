"""Score items against a soft description, whose phrases are the user's own wording."""

from collections.abc import Sequence

import numpy as np

from advisor.catalog import Catalog, Column, Floats, Rows
from advisor.catalog.search import words_of
from advisor.moves import Describe

# What each kind of evidence counts for. Words score from 0 to 1, and meaning is a cosine.
WORDS, ITEM_MEANING, VALUE_MEANING = 1.0, 3.0, 1.0
_EVERYDAY_FROM = 5.5  # on the Zipf scale: "something", "want", "make"
UNWANTED_MEANING = 0.2  # of the above; what is unwanted is often close to what is wanted


def soft_relevance(catalog: Catalog, description: Describe, rows: Rows) -> Floats:
    """Score each row by words and by meaning, less its fit to the phrases that are refused."""
    column, scores = description.attribute, np.zeros(len(rows))
    if wanted := description.wanted:
        scores += _by_words(catalog, wanted, column, rows)
        scores += _by_meaning(catalog, " ".join(wanted), column, rows)
    unwanted = [
        _by_words(catalog, [phrase], column, rows)
        + UNWANTED_MEANING * _by_meaning(catalog, phrase, column, rows)
        for phrase in description.none_of
    ]
    return scores - np.max(unwanted, axis=0) if unwanted else scores


def _by_words(catalog: Catalog, phrases: Sequence[str], column: str | None, rows: Rows) -> Floats:
    """BM25 over the terms, times the cube of the share of them that a row has.

    A term that no item has still counts in the whole, so one stray word of a long clause is
    worth little, and a lone rare word much.
    """
    strength, share, whole = np.zeros(len(catalog)), np.zeros(len(catalog)), 0.0
    for term in _terms(phrases):
        hits = catalog.words.hits(term, column)
        if " " in term and not len(hits.rows):
            continue
        weight = catalog.words.rarity(hits)
        strength[hits.rows] += weight * hits.strengths
        share[hits.rows] += weight
        whole += weight
    return WORDS * strength.take(rows) * share.take(rows) ** 3 / (whole or 1) ** 4


def _terms(phrases: Sequence[str]) -> list[str]:
    """Each phrase whole, and its words other than the most everyday ones.

    >>> _terms(["a view of the sea", "Quiet"])
    ['a view of the sea', 'view', 'sea', 'quiet']
    """
    from wordfreq import zipf_frequency

    terms = []
    for words in map(words_of, phrases):
        terms += [
            " ".join(words),
            *(word for word in words if zipf_frequency(word, "en") < _EVERYDAY_FROM),
        ]
    return list(dict.fromkeys(terms))


def _by_meaning(catalog: Catalog, text: str, column: str | None, rows: Rows) -> Floats:
    """The closeness of each row's text, and of the closest of its values; 0 with no model."""
    scores = np.zeros(len(rows))
    if (vectors := catalog.vectors) is None:
        return scores
    for name, by_value in vectors.value_closeness(text).items():
        if column in (None, name):
            scores = np.maximum(scores, _closest_value(catalog.columns[name], by_value, rows))
    scores *= VALUE_MEANING
    if column is None or (column in catalog.words.columns and catalog.words.is_prose(column)):
        scores += ITEM_MEANING * vectors.item_closeness(text, rows)
    return scores


def _closest_value(column: Column, by_value: Floats, rows: Rows) -> Floats:
    # The one cosine of a yes/no column goes to the items that say yes.
    return column.highest(by_value if column.has_words else np.append(0, by_value), rows)
