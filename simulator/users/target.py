"""Simulated users who want one particular item, as in the EAR, SCPR and UNICORN papers."""

from abc import abstractmethod

import numpy as np
from numpy.random import Generator

from advisor.catalog import Catalog
from advisor.dialogue import Reply
from advisor.moves import AcceptSuggestion, RejectSuggestion, UserMove
from advisor.retrieval.answers import wish_for
from simulator.users.tastes import CLEAR_FAVOURITES, Tastes, weighted_choice
from simulator.users.truthful import TruthfulUser, sample_reason


class SingleItemUser(TruthfulUser):
    """A user who answers every question with a value of their target, and accepts only it."""

    target = ""

    @abstractmethod
    def next_target(self, rng: Generator) -> str:
        """Return the id of the item that is wanted in the next conversation."""

    @abstractmethod
    def value_to_name(self, attribute: str, codes: list[int], rng: Generator) -> int:
        """Return the one of the target's value `codes` that answers a question."""

    def draw_goal(self, rng: Generator) -> None:
        """Take the next target, and wish for one of its values for each attribute."""
        self.target = self.next_target(rng)
        row = self.catalog.row_of(self.target)
        assert row is not None
        for name in self.catalog.weights:
            column = self.catalog.columns[name]
            if codes := column.codes_at(row):
                self.goal[name] = wish_for(column, self.value_to_name(name, codes, rng))

    def accepts(self, item_id: str) -> bool:
        """Accept nothing but the target."""
        return item_id == self.target

    def answer_suggestion(self, reply: Reply, rng: Generator) -> list[UserMove]:
        """Agree if the target meets the suggestion, whichever value they would have named."""
        wrong = [wish.attribute for wish in reply.suggested if not self.meets(self.target, wish)]
        if not wrong:
            return [AcceptSuggestion()]
        # A wish would take the place of the values that they have already agreed to.
        untold = self.goal.keys() - {wish.attribute for wish in reply.constraints}
        return [
            RejectSuggestion(),
            *sample_reason([self.goal[n] for n in wrong if n in untold], rng),
        ]


class TargetUser(SingleItemUser):
    """A user whose tastes choose the target, and which of its values to name."""

    def __init__(self, catalog: Catalog, rng: Generator) -> None:
        super().__init__(catalog)
        self.tastes = Tastes(catalog, rng, CLEAR_FAVOURITES)

    def next_target(self, rng: Generator) -> str:
        """Draw an item. The taste for each attribute sways the draw as far as it is cared for."""
        catalog = self.catalog
        odds = np.ones(len(catalog))
        for name, liking in self.tastes.values.items():
            column, care = catalog.columns[name], self.tastes.care(name)
            lift = liking * len(catalog) / column.totals.clip(1)
            # The 0.001 keeps every item possible.
            odds *= 1.001 - care + care * column.highest(lift, catalog.rows)
        return catalog.id_at(weighted_choice(odds, rng))

    def value_to_name(self, attribute: str, codes: list[int], rng: Generator) -> int:
        """Choose the best liked of the target's values."""
        return max(codes, key=self.tastes.values[attribute].item)
