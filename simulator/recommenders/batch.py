"""The base class of the models that cannot learn one event at a time."""

from abc import abstractmethod
from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy import sparse

from simulator.arrays import Floats, Ints
from simulator.datasets.events import Event, Events
from simulator.recommenders.recommender import Query, Recommender


class BatchRecommender(Recommender):
    """A recommender that is trained on all its events at once.

    A costly part of a model is a `cached_property`: built when first asked for, dropped by `fit`.
    """

    history: Events
    matrix: sparse.csr_array
    popularity: Floats

    @abstractmethod
    def learn(self) -> None:
        """Build the model from `matrix`, users by items, which may be empty."""

    @abstractmethod
    def score_for_user(self, user: int) -> Floats:
        """Score every item for a user who has events."""

    @abstractmethod
    def score_related(self, item: int) -> Floats:
        """Score every item, in a new array, by how related it is to one that has events."""

    def fit(self, history: Events) -> None:
        """Drop the cached parts of the model, and learn from these events."""
        for name in list(vars(self)):
            if isinstance(getattr(type(self), name, None), cached_property):
                delattr(self, name)
        self.history = history
        self.matrix = history.matrix
        self.popularity = np.bincount(history.items, minlength=len(history.item_ids)).astype(float)
        self._waiting: list[Event] = []
        self.learn()

    def observe(self, event: Event) -> None:
        """Refit whenever the events have grown by half, so a replay costs about three fits."""
        self._waiting.append(event)
        if 2 * len(self._waiting) >= len(self.history):
            self.fit(_append_events(self.history, self._waiting))

    def score(self, query: Query) -> Floats:
        """Score for the user, beside the item, or both; with neither known, by popularity."""
        user, item = query.user, query.item
        personal = self.score_for_user(user) if user is not None and self.has_events(user) else None
        if item is None or not self.popularity[item]:
            scores = self.popularity.copy() if personal is None else personal
        elif personal is None:
            scores = self.score_related(item)
        else:
            scores = _standardize(self.score_related(item)) + _standardize(personal)
        if item is not None:
            scores[item] = np.nan
        return scores

    def has_events(self, user: int) -> bool:
        """Return whether the model was fitted on any event of this user."""
        return 0 <= user < self.matrix.shape[0] and len(self.row(user)[0]) > 0

    def row(self, user: int) -> tuple[Ints, Floats]:
        """Return the user's items and their ratings."""
        start, end = self.matrix.indptr[user : user + 2]
        return self.matrix.indices[start:end], self.matrix.data[start:end]


def _standardize(scores: Floats) -> Floats:
    """Scale to mean 0 and deviation 1, so that neither the user nor the item drowns the other."""
    return np.asarray((scores - scores.mean()) / (scores.std() or 1.0))


def _append_events(history: Events, events: list[Event]) -> Events:
    """Join the users, items and ratings. Once there are ratings, drop events without one."""
    history = history.in_time_order()
    old = np.full(len(history), np.nan) if history.ratings is None else history.ratings
    ratings = np.append(old, np.array([event.rating for event in events], float))
    rated = ~np.isnan(ratings)
    joined = Events(
        history.user_ids,
        history.item_ids,
        np.append(history.users, [event.user for event in events]),
        np.append(history.items, [event.item for event in events]),
    )
    return replace(joined, ratings=ratings).take(rated) if rated.any() else joined
