"""The protocol that a recommender implements, for every method that measures one."""

from typing import NamedTuple, Protocol

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.datasets import Event, Events


class Query(NamedTuple):
    """What a recommender is asked. Any field may be None.

    Attributes:
        user: Who is asking, as a position in the events' `user_ids`.
        item: The item that they saw last, as a position in the events' `item_ids`.
        action: What they did with that item, such as "cheaper".
    """

    user: int | None = None
    item: int | None = None
    action: str | None = None


class Recommender(Protocol):
    """A model that learns from events, and scores items.

    Only `fit` and `score` must be written. A constructor that has a parameter `seed` or `catalog`
    is given the run's.
    """

    def fit(self, history: Events) -> None:
        """Learn from these events, and forget any earlier ones.

        Args:
            history: The training events, of which there may be none. Its `user_ids` and `item_ids`
                list every user and item that will come up.
        """

    def score(self, query: Query) -> Floats:
        """Score every item for a query.

        Args:
            query: The user, the item that they saw last, and what they did with it.

        Returns:
            A new array with a score for each of `history.item_ids`. Higher is better, and an item
            with NaN is never recommended.
        """

    def predict(self, user: int, items: Ints) -> Floats:
        """Predict a user's ratings. By default there are no predictions.

        Args:
            user: The user's position in `history.user_ids`.
            items: The items' positions in `history.item_ids`.

        Returns:
            A rating for each of the items, or NaN where there is no prediction.
        """
        return np.full(len(items), np.nan)

    def observe(self, event: Event) -> None:
        """Learn from one more event, during a replay or a duel. By default it is ignored.

        Args:
            event: What has just happened.
        """
        return
