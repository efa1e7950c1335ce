"""Filter and rank items by the words in their text."""

from collections.abc import Iterable, Sequence

import numpy as np

from advisor.catalog import Catalog, Floats, Mask, Rows
from advisor.moves import Describe
from advisor.retrieval.soft_relevance import soft_relevance


def filter_by_descriptions(catalog: Catalog, descriptions: Iterable[Describe], rows: Rows) -> Rows:
    """Return the rows whose text has the phrases that are wanted, and none that is refused."""
    for description in descriptions:
        column = description.attribute
        if description.any_of:
            rows = rows.compress(_has_any(catalog, description.any_of, column, rows))
        for phrase in description.all_of:
            rows = rows.compress(_has_any(catalog, [phrase], column, rows))
        if description.none_of:
            rows = rows.compress(~_has_any(catalog, description.none_of, column, rows))
    return rows


def _has_any(catalog: Catalog, phrases: Iterable[str], column: str | None, rows: Rows) -> Mask:
    found = np.zeros(len(catalog), np.bool_)
    for phrase in phrases:
        found[catalog.words.hits(phrase, column).rows] = True
    return found.take(rows)


def relevance(catalog: Catalog, descriptions: Sequence[Describe], rows: Rows) -> Floats:
    """Score how well each row's text fits the descriptions.

    Each soft description spans about 1, and so do the hard ones together.
    """
    scores = _phrase_relevance(catalog, [d for d in descriptions if not d.soft], rows)
    return sum((soft_relevance(catalog, d, rows) for d in descriptions if d.soft), scores)


def _phrase_relevance(catalog: Catalog, descriptions: Iterable[Describe], rows: Rows) -> Floats:
    """BM25 over whole phrases, from -1 to 1. A rare phrase counts for more."""
    scores, total = np.zeros(len(catalog)), 0.0
    for description in descriptions:
        signed = dict.fromkeys(description.wanted, 1) | dict.fromkeys(description.none_of, -1)
        for phrase, sign in signed.items():
            hits = catalog.words.hits(phrase, description.attribute)
            weight = catalog.words.rarity(hits) if len(hits.rows) else 0
            scores[hits.rows] += sign * weight * hits.strengths
            total += weight
    return scores.take(rows) / (total or 1)
