"""Association rules: people who had this item also had that one."""

from functools import cached_property

import numpy as np

from simulator.arrays import Floats
from simulator.recommenders.batch import BatchRecommender
from simulator.recommenders.neighbours import Neighbours
from simulator.recommenders.similarity import Similarity
from simulator.validation import check_integer


class AssociationRules(BatchRecommender):
    """A recommender by association rules, of which it keeps the `rules` strongest an item.

    A user's items are a basket. Ratings and repeats are ignored.
    """

    def __init__(self, *, rules: int = 20) -> None:
        self.rules = check_integer("rules", rules)

    def learn(self) -> None:
        """Count the users of each item, and prepare to count those of each pair."""
        self.co_raters = Similarity.counts(self.matrix)
        self.raters = np.diff(self.co_raters.by_item.indptr).astype(float)
        self.user_count = np.count_nonzero(np.diff(self.matrix.indptr))

    def score_related(self, item: int) -> Floats:
        """Score items by how much likelier they are among this item's users than among others."""
        both = self.co_raters.row(item)
        without = self.raters - both
        odds = np.divide(both, without, out=np.zeros(len(both)), where=without > 0)
        odds *= (self.user_count - self.raters[item]) / self.raters[item]
        return np.asarray(odds)

    def score_for_user(self, user: int) -> Floats:
        """Score items by the summed confidence of the rules from the user's items.

        The ratio of `score_related` would fill a list with items that few people have had.
        """
        return self.confidences.votes(self.row(user)[0])

    @cached_property
    def confidences(self) -> Neighbours:
        """Each item's strongest rules, with the share of its users who have the other item."""
        strongest = Neighbours.from_similarity(self.co_raters, self.rules)
        strongest.strengths[:] /= np.maximum(self.raters, 1)[:, None]
        return strongest
