"""The baseline for logs: recommend what has most often come next."""

from collections import Counter, defaultdict

import numpy as np

from simulator.arrays import Floats
from simulator.datasets.events import Event, Events
from simulator.recommenders.recommender import Query, Recommender


class Follows(Recommender):
    """A recommender that counts which item follows which in a visit.

    With `actions=True`, it also counts by what the user did with the first item. Without sessions,
    a user's events are one visit.
    """

    def __init__(self, *, actions: bool = False) -> None:
        self.actions = actions
        self._start(0)

    def _start(self, item_count: int) -> None:
        self._counts: Floats = np.zeros(item_count)
        self._after_item: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self._after_action: defaultdict[tuple[int, str], Counter[int]] = defaultdict(Counter)
        self._last_of_visit: dict[tuple[int, int | None], Event] = {}
        self._last_of_user: dict[int | None, Event] = {}

    def fit(self, history: Events) -> None:
        """Count the events afresh, in order of time."""
        self._start(len(history.item_ids))
        for event in history.in_time_order():
            self.observe(event)

    def observe(self, event: Event) -> None:
        """Count the event's item, and that it followed the last one of its visit."""
        self._counts[event.item] += 1
        visit = event.user, event.session
        if last := self._last_of_visit.get(visit):
            self._after_item[last.item][event.item] += 1
            if self.actions and last.action:
                self._after_action[last.item, last.action][event.item] += 1
        self._last_of_visit[visit] = self._last_of_user[event.user] = event

    def score(self, query: Query) -> Floats:
        """Score by what followed the item and its action, then the item, then by frequency.

        A query that names no item goes on from the user's latest event.
        """
        scores = self._counts.copy()
        last = query if query.item is not None else self._last_of_user.get(query.user)
        if last is None or last.item is None:
            return scores
        for followers in (
            self._after_item.get(last.item),
            self._after_action.get((last.item, last.action or "")),
        ):
            if followers:
                # One count here outweighs everything so far, which is left to break ties.
                counts = np.fromiter(followers.values(), float, len(followers))
                scores[np.fromiter(followers, np.intp, len(followers))] += counts * (
                    scores.max() + 1
                )
        return scores
