"""The case-based engine: which items match the user's wishes, and in what order."""

from advisor.retrieval.search import Preferences, Ranker, Search
from advisor.retrieval.similarity import case_similarity

__all__ = ["Preferences", "Ranker", "Search", "case_similarity"]
