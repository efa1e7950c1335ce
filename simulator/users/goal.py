"""The simulated user with lasting tastes and a fresh goal for each conversation."""

import numpy as np
from numpy.random import Generator

from advisor.catalog import Catalog, Column, Floats, Kind, NumberColumn, Rows
from advisor.moves import Constraint
from advisor.retrieval.answers import wish_for
from advisor.retrieval.filtering import filter_by_constraints
from simulator.users.tastes import CLEAR_FAVOURITES, Tastes, weighted_choice
from simulator.users.truthful import TruthfulUser

UNSATISFIABLE = 0.1  # the chance of trying to add a wish that no item meets with the others
OPEN_ENDED = 0.5  # the chance that a wish on a scale is "or better"


class GoalUser(TruthfulUser):
    """A user who draws a goal from their tastes, and accepts any item that meets all of it."""

    def __init__(self, catalog: Catalog, rng: Generator) -> None:
        super().__init__(catalog)
        self.tastes = self.draw_tastes(rng)

    def draw_tastes(self, rng: Generator) -> Tastes:
        """Draw the tastes that last from one conversation to the next."""
        return Tastes(self.catalog, rng, CLEAR_FAVOURITES)

    def draw_goal(self, rng: Generator) -> None:
        """Wish, for each cared-for attribute in turn, for a liked value that leaves some item."""
        rows = self.catalog.rows
        for name in sorted(self.catalog.weights, key=self.tastes.care, reverse=True):
            column = self.catalog.columns[name]
            odds = self.liking(name) * (column.counts(rows) > 0)
            if rng.random() < self.tastes.care(name) and odds.any():
                self.goal[name] = _wish(column, weighted_choice(odds, rng), rng)
                rows = filter_by_constraints(self.catalog, [self.goal[name]], rows)
        if rng.random() < UNSATISFIABLE:
            self._add_impossible_wish(rows, rng)

    def liking(self, attribute: str) -> Floats:
        """Return the odds of wishing for each of the attribute's values."""
        return self.tastes.values[attribute]

    def _add_impossible_wish(self, rows: Rows, rng: Generator) -> None:
        for name in sorted(self.catalog.weights, key=self.tastes.care, reverse=True):
            column = self.catalog.columns[name]
            odds = self.liking(name) * (column.counts(rows) == 0)
            if name not in self.goal and odds.any():
                self.goal[name], self.expendable = (
                    wish_for(column, weighted_choice(odds, rng)),
                    name,
                )
                return


def _wish(column: Column, code: int, rng: Generator) -> Constraint:
    wish, attribute = wish_for(column, code), column.attribute
    if attribute.kind not in (Kind.ORDERED, Kind.NUMBER) or rng.random() >= OPEN_ENDED:
        return wish
    upwards = attribute.meaning.better != "less"
    if not isinstance(column, NumberColumn):
        return Constraint(
            attribute.name, any_of=column.values[code:] if upwards else column.values[: code + 1]
        )
    band = column.numbers[column.cells[0] == code]
    if upwards:
        return Constraint(attribute.name, min=float(np.min(band)))
    return Constraint(attribute.name, max=float(np.max(band)))
