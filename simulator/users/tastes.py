"""A simulated user's true preferences."""

import numpy as np
from numpy.random import Generator

from advisor.catalog import Catalog, Floats

CLEAR_FAVOURITES = 2.0  # a concentration


class Tastes:
    """Attribute weights, and each attribute's value weights by code.

    The attribute weights are Dirichlet(1). So are the value weights, unless a `concentration` is
    given: then they are drawn around the catalog's own shares. A low one gives clear favourites.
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
        total = sum(self._strengths.values())
        return {name: strength / total for name, strength in self._strengths.items()}

    def care(self, attribute: str) -> float:
        """The chance of having a wish about the attribute: w / max(w)."""
        return self._strengths.get(attribute, 0.0) / max(self._strengths.values())

    def utility(self, item_id: str) -> float:
        """Σ w × p(value) / max(p), from 0 to 1. A list counts by its best-liked value."""
        row, total = self.catalog.row_of(item_id), 0.0
        for name, weight in self.weights.items():
            codes = [] if row is None else self.catalog.columns[name].codes_at(row)
            if codes:
                total += weight * max(map(self.values[name].item, codes)) / self.values[name].max()
        return total

    def drift(self, chance: float, rng: Generator) -> None:
        """With that chance for each attribute, draw its weight and its values anew."""
        for name in self._strengths:
            if rng.random() < chance:
                self._strengths[name] = rng.exponential()
                self.values[name] = self._draw_values(name, rng)

    def _draw_values(self, attribute: str, rng: Generator) -> Floats:
        counts = self.catalog.columns[attribute].totals
        if self._concentration is None:
            return rng.dirichlet(np.ones(len(counts)))
        # The floor keeps every value possible, for when none of the favourites is to be had.
        liking = rng.dirichlet(self._concentration * (counts + 1) / (counts + 1).sum()) + 1e-9
        return np.asarray(liking / liking.sum())


def weighted_choice(odds: Floats, rng: Generator) -> int:
    """A position, in proportion to its odds."""
    running = odds.cumsum()
    return int(running.searchsorted(rng.random() * running[-1], side="right"))
