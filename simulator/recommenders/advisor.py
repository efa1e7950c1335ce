"""The advisor's own user model and case-based retrieval, as a recommender."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from advisor.catalog import Catalog
from advisor.engine import DEFAULT_POLICY
from advisor.errors import AdvisorError
from advisor.moves import RejectItem
from advisor.personalization import Memory, Profile
from advisor.policies import load_policy, model_of
from advisor.retrieval import Search
from advisor.retrieval.similarity import item_similarity
from simulator.arrays import Floats
from simulator.datasets.events import Event, Events
from simulator.recommenders.recommender import Query, Recommender
from simulator.recommenders.visits import ActionReader, Reaction, apply_objections, transcript_of

_CACHED_FIGURES = 20_000_000
_NOISE = 1e-9  # so that rounding does not put a rating equal to the mean below it
_TIE_BREAK = 1e-6  # among equally like items, as in a chat, the more appealing comes first


@dataclass
class _UserState:
    """What is known of one user. Visits are learned only when needed, as many never are."""

    memory: Memory = field(default_factory=dict)
    waiting: list[list[Reaction]] = field(default_factory=list)
    latest: list[Reaction] = field(default_factory=list)  # a visit that may still go on
    session: int | None = None


class AdvisorRecommender(Recommender):
    """A recommender that ranks as the advisor would, by the user model of `policy`.

    A visit is learned as one conversation, and so is each rating and each event without a session.
    A rating below the mean of all so far is a rejection.
    """

    def __init__(self, catalog: Catalog, *, policy: str = DEFAULT_POLICY) -> None:
        self._catalog = catalog
        self._model = model_of(load_policy(policy), catalog)
        self._search = Search(catalog, catalog.rows)
        self._actions = ActionReader(catalog)
        self._new_user_profile = self._model.profile({})
        appeal = self._new_user_profile.score(self._search)
        self._tie_breaks = _TIE_BREAK * appeal / (abs(appeal).max() or 1)
        self._likenesses: dict[int, NDArray[np.float32]] = {}

    def fit(self, history: Events) -> None:
        """Match the events' items to the catalog's, and group the events into visits."""
        catalog, ids = self._catalog, history.item_ids
        rows = {item_id: row for row, item_id in enumerate(catalog.contents.ids.unpack())}
        if len(ids) and rows.keys().isdisjoint(ids):
            raise no_shared_items_error(catalog, ids[0])
        self._ids = ids
        self._rows = np.array([rows.get(item_id, -1) for item_id in ids], np.intp)
        self._users: defaultdict[int, _UserState] = defaultdict(_UserState)
        ratings = np.zeros(0) if history.ratings is None else history.ratings
        self._rating_sum, self._rating_count = float(ratings.sum()), len(ratings)
        for event in history.in_time_order():
            self._add_event(event)

    def observe(self, event: Event) -> None:
        """Add the event to its user's visits."""
        if event.rating is not None:
            self._rating_sum += event.rating
            self._rating_count += 1
        self._add_event(event)

    def score(self, query: Query) -> Floats:
        """Score by "more like this" after any critique, or with no item, by the user model."""
        row = -1 if query.item is None else self._rows.item(query.item)
        profile = self._profile(query.user, mid_visit=query.item is not None)
        scores = (
            profile.score(self._search)
            if row < 0
            else self._score_related(row, query.action, profile)
        )
        # Row -1, of the items that the catalog lacks, takes the NaN.
        return np.append(scores, np.nan).take(self._rows)

    def _add_event(self, event: Event) -> None:
        if self._rows.item(event.item) < 0:
            return
        state, objections = self._users[event.user], self._actions.objections(event.action)
        if (
            event.rating is not None
            and event.rating < self._rating_sum / self._rating_count - _NOISE
        ):
            objections = objections or (RejectItem(),)
        if state.latest and event.session != state.session:
            state.waiting.append(state.latest)
            state.latest = []
        state.session = event.session
        reaction = Reaction(self._ids[event.item], objections)
        if event.session is None or event.rating is not None:
            state.waiting.append([reaction])
        else:
            state.latest.append(reaction)

    def _profile(self, user: int | None, *, mid_visit: bool) -> Profile:
        if user is None or (state := self._users.get(user)) is None:
            return self._new_user_profile
        for visit in state.waiting:
            state.memory = self._model.learn(state.memory, transcript_of(self._search, visit))
        state.waiting.clear()
        memory = state.memory
        if state.latest and not mid_visit:
            memory = self._model.learn(memory, transcript_of(self._search, state.latest))
        return self._model.profile(memory) if memory else self._new_user_profile

    def _score_related(self, row: int, action: str | None, profile: Profile) -> Floats:
        weights = np.array([profile.weight(name) for name in self._catalog.weights], np.float32)
        scores: Floats = np.einsum("a,ar->r", weights, self._likeness(row)) + self._tie_breaks
        scores[row] = np.nan
        if objections := self._actions.objections(action):
            search = apply_objections(
                self._search, Reaction(self._catalog.id_at(row), objections)
            ).search
            if search.match_count:
                kept = np.full(len(scores), np.nan)
                kept[search.rows] = scores[search.rows]
                return kept
        return scores

    def _likeness(self, row: int) -> NDArray[np.float32]:
        """Return every item's likeness to this one by attribute, to serve any user's weights.

        The most recently used are cached.
        """
        catalog, cache = self._catalog, self._likenesses
        if (found := cache.pop(row, None)) is None:
            each = [
                item_similarity(catalog, catalog.rows, row, {name: 1}) for name in catalog.weights
            ]
            found = np.array(each, np.float32).reshape(-1, len(catalog))
            if cache and len(cache) * found.size > _CACHED_FIGURES:
                del cache[next(iter(cache))]
        cache[row] = found
        return found


def no_shared_items_error(catalog: Catalog, example: str) -> AdvisorError:
    """Make the error for events none of whose items, such as `example`, is in the catalog."""
    return AdvisorError(
        f'No item of the events is in the catalog {catalog.name}: their ids are like "{example}", '
        f'and its ids like "{catalog.id_at(0)}". Give the catalog of these items, '
        "or name its id column with --schema."
    )
