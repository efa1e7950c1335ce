"""Item-based collaborative filtering."""

from functools import cached_property

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.recommenders.bias import DAMPING, RatingModel
from simulator.recommenders.neighbours import POOL, Neighbours
from simulator.recommenders.similarity import Similarity
from simulator.validation import check_boolean, check_integer, check_number


class ItemBased(RatingModel):
    """Item-based collaborative filtering, by the centred cosine of ratings or that of clicks.

    Args:
        shrink: Whether to shrink a similarity by c / (c + 1), for c users in common.
        neighbours: How many of the nearest items count.
        pool: How many neighbours are kept for each item, among which to find a user's rated ones.
        caution: Added to the sum of similarities, which pulls a prediction towards the baseline.
        damping: Pulls the baseline's biases towards 0.
    """

    def __init__(
        self,
        *,
        shrink: bool = False,
        neighbours: int = 30,
        pool: int = POOL,
        caution: float = 1.5,
        damping: float = DAMPING,
    ) -> None:
        super().__init__(damping=damping)
        self.shrink = check_boolean("shrink", shrink)
        self.neighbours = check_integer("neighbours", neighbours)
        self.pool = check_integer("pool", pool)
        self.caution = check_number("caution", caution)

    def score_related(self, item: int) -> Floats:
        """Score items by their similarity to this one."""
        return self.similarity.row(item)

    def score_for_user(self, user: int) -> Floats:
        """Score items by their summed click cosines to the user's items."""
        return self.click_neighbours.votes(self.row(user)[0])

    def offsets(self, user: int, items: Ints) -> Floats:
        """Average the user's residuals on each item's neighbours, weighted by similarity."""
        rows, columns, residuals = self.rating_neighbours.nearest_rated(
            items, *self.residuals_of(user), self.neighbours
        )
        similarities = self.rating_neighbours.strengths[items[rows], columns]
        evidence = np.bincount(rows, similarities, len(items)) + self.caution
        total = np.bincount(rows, similarities * residuals, len(items))
        return total / np.where(evidence > 0, evidence, 1)

    @cached_property
    def similarity(self) -> Similarity:
        """The cosine of the centred ratings, or of the clicks if the ratings do not vary."""
        return Similarity.cosine(self.matrix, centred=self.ratings_differ, shrink=self.shrink)

    @cached_property
    def rating_neighbours(self) -> Neighbours:
        """Each item's `pool` nearest by `similarity`."""
        return Neighbours.from_similarity(self.similarity, self.pool)

    @cached_property
    def click_neighbours(self) -> Neighbours:
        """Each item's nearest by the cosine of clicks."""
        cosine = Similarity.cosine(self.matrix, centred=False, shrink=self.shrink)
        return Neighbours.from_similarity(cosine, self.neighbours)
