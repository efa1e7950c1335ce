"""The user who wants one particular item, as in the EAR, SCPR and UNICORN papers."""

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
    """Answers every question with the target's value, and accepts nothing but the target."""

    target = ""

    @abstractmethod
    def next_target(self, rng: Generator) -> str:
        """The id of the item that is wanted in the next conversation."""

    @abstractmethod
    def value_to_name(self, attribute: str, codes: list[int], rng: Generator) -> int:
        """Which of the target's values is the answer to a question."""

    def draw_goal(self, rng: Generator) -> None:
        self.target = self.next_target(rng)
        row = self.catalog.row_of(self.target)
        assert row is not None
        for name in self.catalog.weights:
            column = self.catalog.columns[name]
            if codes := column.codes_at(row):
                self.goal[name] = wish_for(column, self.value_to_name(name, codes, rng))

    def accepts(self, item_id: str) -> bool:
        return item_id == self.target

    def answer_suggestion(self, reply: Reply, rng: Generator) -> list[UserMove]:
        """Yes if the target meets it, whichever of the target's values they would have named."""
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
    """Has tastes, which draw the target and pick the value to name."""

    def __init__(self, catalog: Catalog, rng: Generator) -> None:
        super().__init__(catalog)
        self.tastes = Tastes(catalog, rng, CLEAR_FAVOURITES)

    def next_target(self, rng: Generator) -> str:
        """An attribute's taste sways the draw as far as it is cared for."""
        catalog = self.catalog
        odds = np.ones(len(catalog))
        for name, liking in self.tastes.values.items():
            column, care = catalog.columns[name], self.tastes.care(name)
            lift = liking * len(catalog) / column.totals.clip(1)
            # The 0.001 keeps every item possible.
            odds *= 1.001 - care + care * column.highest(lift, catalog.rows)
        return catalog.id_at(weighted_choice(odds, rng))

    def value_to_name(self, attribute: str, codes: list[int], rng: Generator) -> int:
        return max(codes, key=self.tastes.values[attribute].item)
