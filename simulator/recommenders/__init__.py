"""Recommenders that learn from ratings and logs, behind one protocol."""

from simulator.recommenders.loading import RECOMMENDERS, load_recommender, names_of
from simulator.recommenders.recommender import Query, Recommender

__all__ = ["RECOMMENDERS", "Query", "Recommender", "load_recommender", "names_of"]
