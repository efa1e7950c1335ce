"""Searching a catalog's names, texts and values by word and by meaning."""

from advisor.catalog.search.folding import fold, stem_words, words_of
from advisor.catalog.search.text_search import NAMES, Hits, IndexCache, TextSearch
from advisor.catalog.search.vector_search import VectorSearch

__all__ = [
    "NAMES",
    "Hits",
    "IndexCache",
    "TextSearch",
    "VectorSearch",
    "fold",
    "stem_words",
    "words_of",
]
