"""A simulated user's true preferences."""

import numpy as np
from numpy.random import Generator

from advisor.catalog import Catalog, Floats

CLEAR_FAVOURITES = 2.0  # a concentration


class Tastes:
    """A user's true preferences: a weight for each attribute, and for each of its values.

    The attribute weights are drawn from Dirichlet(1). `values` holds, for each attribute, an array
    of its values' weights by code.

    Args:
        catalog: The items that the tastes are about.
        rng: The generator to draw from.
        concentration: If given, value weights are drawn around the catalog's own shares, and a low
            one gives clear favourites. Otherwise they are Dirichlet(1) too.
    """

    def __init__(
        self, catalog: Catalog, rng: Generator, concentration: float | None = None
    ) -> None:
        self.catalog = catalog
        self._concentration = concentration
        self._strengths = {name: rng.exponential() for name in catalog.weights}
        self.values = {name: self._draw_values(name, rng) for name in catalog.weights}

    @property
    def weights(self) -> dict[str, float]:
        """The weight w of each attribute, by name. They sum to 1."""
        total = sum(self._strengths.values())
        return {name: strength / total for name, strength in self._strengths.items()}

    def care(self, attribute: str) -> float:
        """Return the chance of having a wish about the attribute, which is w / max(w)."""
        return self._strengths.get(attribute, 0.0) / max(self._strengths.values())

    def utility(self, item_id: str) -> float:
        """Return how much the user likes an item, from 0 to 1: Σ w × p(value) / max(p).

        An attribute with several values counts by the best liked.
        """
        row, total = self.catalog.row_of(item_id), 0.0
        for name, weight in self.weights.items():
            codes = [] if row is None else self.catalog.columns[name].codes_at(row)
            if codes:
                total += weight * max(map(self.values[name].item, codes)) / self.values[name].max()
        return total

    def drift(self, chance: float, rng: Generator) -> None:
        """Draw each attribute's weight and value weights anew, with the given chance."""
        for name in self._strengths:
            if rng.random() < chance:
                self.redraw(name, rng)

    def redraw(self, attribute: str, rng: Generator) -> None:
        """Draw one attribute's weight and value weights anew."""
        self._strengths[attribute] = rng.exponential()
        self.values[attribute] = self._draw_values(attribute, rng)

    def _draw_values(self, attribute: str, rng: Generator) -> Floats:
        counts = self.catalog.columns[attribute].totals
        if self._concentration is None:
            return rng.dirichlet(np.ones(len(counts)))
        # The floor keeps every value possible, for when none of the favourites is to be had.
        liking = rng.dirichlet(self._concentration * (counts + 1) / (counts + 1).sum()) + 1e-9
        return np.asarray(liking / liking.sum())


def weighted_choice(odds: Floats, rng: Generator) -> int:
    """Draw a position, in proportion to its odds."""
    running = odds.cumsum()
    return int(running.searchsorted(rng.random() * running[-1], side="right"))
