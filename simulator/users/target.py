"""The user who wants one particular item, as in the EAR, SCPR and UNICORN papers."""

import numpy as np
from numpy.random import Generator

from advisor.retrieval.answers import wish_for
from simulator.users.seeker import Seeker
from simulator.users.tastes import pick


class TargetUser(Seeker):
    """Answers every question with the target's value, and accepts nothing but the target."""

    _target = ""

    def draw_goal(self, rng: Generator) -> None:
        """Draw the target: an attribute's taste sways the draw as far as it is cared for."""
        catalog = self.catalog
        odds = np.ones(len(catalog))
        for name, liking in self.tastes.values.items():
            column, care = catalog.columns[name], self.tastes.care(name)
            lift = liking * len(catalog) / column.totals.clip(1)
            odds *= 1.001 - care + care * column.highest(lift, catalog.rows)
        row = pick(odds, rng)
        self._target = catalog.id_at(row)
        for name in catalog.weights:
            if codes := catalog.columns[name].codes_at(row):
                liked = max(codes, key=self.tastes.values[name].item)
                self.goal[name] = wish_for(catalog.columns[name], liked)

    def accepts(self, item_id: str) -> bool:
        return item_id == self._target
