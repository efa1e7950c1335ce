"""Adapters that let a ranker, a policy or a recommender rank a conversation's matches."""

from dataclasses import dataclass
from threading import Lock
from typing import Any

import numpy as np

from advisor.catalog import Catalog
from advisor.moves.item_ids import with_current_ids
from advisor.personalization import UserModel
from advisor.policies import load_policy, model_of
from advisor.policies.loading import POLICIES
from advisor.policies.plug_ins import import_named, load_plug_in
from advisor.retrieval import Preferences, Ranker, Search
from advisor.store import Store
from advisor.store.profiles import load_profile
from simulator.arrays import Floats
from simulator.datasets.events import Event, Events
from simulator.recommenders import RECOMMENDERS, Query, Recommender, load_recommender


def _resolve(spec: Any) -> Any:
    if not isinstance(spec, str):
        return spec
    return import_named(spec.partition("(")[0].strip(), "side", POLICIES | RECOMMENDERS)


def is_policy(spec: Any) -> bool:
    """Return whether a side, given as a name or an object, is a policy.

    `random` counts as one, though in a duel of lists it ranks as the recommender of that name.
    """
    return spec == "random" or _has_method(spec, "decide")


def _has_method(spec: Any, method: str) -> bool:
    return callable(getattr(_resolve(spec), method, None))


def load_ranker(spec: Any, catalog: Catalog, store: Store, seed: int) -> Ranker:
    """Return a side as a ranker. A policy ranks by its user model."""
    if _has_method(spec, "fit"):
        return _RecommenderRanker(
            load_recommender(spec, seed=seed, catalog=catalog), catalog, store
        )
    if _has_method(spec, "decide"):
        return _UserModelRanker(model_of(load_policy(spec), catalog), store)
    ranker: Ranker = load_plug_in(spec, "ranker", {}, "score")
    return ranker


@dataclass(frozen=True)
class _UserModelRanker:
    """A ranker by a policy's user model, which learns from all the user's conversations."""

    model: UserModel
    store: Store

    def score(self, search: Search, profile: Preferences) -> Floats:
        """Score the matches by this model's profile of the user, not by the one given."""
        return load_profile(self.store, search.catalog, self.model, search.user).score(search)


class _RecommenderRanker:
    """A ranker by a recommender, whose events are the items that users have chosen."""

    def __init__(self, recommender: Recommender, catalog: Catalog, store: Store) -> None:
        self._recommender, self._catalog, self._store = recommender, catalog, store
        self._item_ids = catalog.contents.ids.unpack()
        self._users: dict[str, int] = {}
        # A recommender must know every user in advance, so it is fitted with room for more.
        self._user_capacity = 0
        self._choices: dict[tuple[str, int], Event | None] = {}  # by ending
        self._lock = Lock()

    def score(self, search: Search, profile: Preferences) -> Floats:
        """Score the matches for the user, after learning any new choices in the store."""
        with self._lock:
            user = self._users.setdefault(search.user, len(self._users))
            self._catch_up()
            return self._recommender.score(Query(user))[search.rows]

    def _catch_up(self) -> None:
        """Observe the new choices, or refit if one was withdrawn or the users are too many."""
        finished = self._store.endings(self._catalog.name)
        new = {key: self._choice(key[0]) for key in finished if key not in self._choices}
        were_withdrawn = len(self._choices) + len(new) > len(finished)
        known = self._choices | new
        self._choices = {key: known[key] for key in finished}
        if were_withdrawn or len(self._users) > self._user_capacity:
            self._refit()
        else:
            for event in filter(None, new.values()):
                self._recommender.observe(event)

    def _choice(self, conversation: str) -> Event | None:
        chat = self._store.transcript(conversation)
        chosen = chat and with_current_ids(chat, self._catalog).chosen_id
        row = self._catalog.row_of(chosen) if chosen else None
        if chat is None or row is None:
            return None
        return Event(self._users.setdefault(chat.user, len(self._users)), row)

    def _refit(self) -> None:
        self._user_capacity = 2 * len(self._users)
        pairs = [(event.user, event.item) for event in self._choices.values() if event]
        users, items = np.array(pairs, np.intp).reshape(-1, 2).T
        self._recommender.fit(
            Events(list(map(str, range(self._user_capacity))), self._item_ids, users, items)
        )
