"""The case-based engine: which items match, how many, and which is most like the wish."""

from advisor.retrieval.preferences import Preferences, Ranker
from advisor.retrieval.search import Search
from advisor.retrieval.similarity import case_similarity

__all__ = ["Preferences", "Ranker", "Search", "case_similarity"]
