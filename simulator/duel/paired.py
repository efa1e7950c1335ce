"""The wrapper of Hayes and others: two recommenders behind the interface of one."""

from collections import Counter, defaultdict

import numpy as np

from advisor.catalog import Catalog
from simulator.arrays import Floats, Ints
from simulator.datasets.events import Event, Events
from simulator.duel.presentation import Slot, get_presentation, round_rng, whose_turn
from simulator.duel.results import summarize_rounds
from simulator.duel.rounds import Round, Weights, check_weights, credit_latest
from simulator.recommenders import Query, Recommender, load_recommender, names_of
from simulator.recommenders.ranking import best_items
from simulator.reports import Report
from simulator.validation import check_integer


class PairedRecommender(Recommender):
    """A recommender that runs an on-line paired comparison of two others.

    Each call of `score` is a round, and each observed event is feedback, from which both sides
    learn. The rounds are kept in memory.

    Args:
        first: One recommender, as a name or an object, which is copied.
        second: The other recommender.
        presentation: How two rankings become a list: "merged", "contrasting" or "cascading".
        top: The length of each list.
        weights: What each action earns; one that is left out earns nothing. By default, every event
            earns 1.
        catalog: The items, for a recommender that needs them.
        seed: Decides all that is random.

    Raises:
        AdvisorError: If a recommender or the presentation is unknown, or a number is not valid.
    """

    def __init__(
        self,
        first: str | Recommender,
        second: str | Recommender,
        *,
        presentation: str = "merged",
        top: int = 10,
        weights: Weights | None = None,
        catalog: Catalog | None = None,
        seed: int = 0,
    ) -> None:
        self._names = names_of([first, second])
        self._sides = [
            load_recommender(spec, seed=seed + side, catalog=catalog)
            for side, spec in enumerate((first, second))
        ]
        self._presentation, self._present = presentation, get_presentation(presentation)
        self._top, self._seed = check_integer("top", top), seed
        self._weights = weights and {
            action.casefold(): weight for action, weight in check_weights(weights).items()
        }
        self._rounds: list[Round] = []
        self._by_user: defaultdict[str, list[Round]] = defaultdict(list)
        self._played = Counter[str]()

    def fit(self, history: Events) -> None:
        """Fit both sides on the events.

        The rounds so far are kept, so that an application can retrain as the duel goes on.
        """
        self._user_ids, self._item_ids = history.user_ids, history.item_ids
        for side in self._sides:
            side.fit(history.copy())  # a recommender may change what it is given

    def score(self, query: Query, *, allowed: Ints | None = None) -> Floats:
        """Play a round, and return its list as scores.

        Args:
            query: Who is asking. Without a user, the round is not counted.
            allowed: The positions of the items that may be shown. By default, all may.

        Returns:
            A score for every item: highest for the first of the list, and NaN for those not in it.
        """
        scores = np.full(len(self._item_ids), np.nan)
        items = [item for item, _ in self.slots(query, allowed=allowed)]
        scores[items] = np.arange(len(items), 0, -1)
        return scores

    def slots(self, query: Query, *, allowed: Ints | None = None) -> list[tuple[int, int]]:
        """Play a round, and return its list with the side of each item.

        Args:
            query: Who is asking. Without a user, the round is not counted.
            allowed: The positions of the items that may be shown. By default, all may.

        Returns:
            Pairs of an item's position and its side, 0 or 1, in the order in which to show them.
        """
        items = np.arange(len(self._item_ids)) if allowed is None else np.unique(allowed)
        best = [items[best_items(side.score(query)[items], self._top)] for side in self._sides]
        positions = {self._item_ids[item]: item for item in np.concatenate(best).tolist()}
        rankings = [[self._item_ids[item] for item in ranking.tolist()] for ranking in best]
        user = "" if query.user is None else self._user_ids[query.user]
        earlier = self._played[user]
        self._played[user] += 1
        turn, rng = whose_turn(self._seed, user, earlier), round_rng(self._seed, user, earlier)
        slots: list[Slot] = self._present(rankings, self._top, turn, rng)
        if query.user is not None:  # feedback cannot be traced to a round without a user
            self._rounds.append(Round(user, slots))
            self._by_user[user].append(self._rounds[-1])
        return [(positions[item], owner) for item, owner in slots]

    def predict(self, user: int, items: Ints) -> Floats:
        """Return the first side's predictions, or the second's where it has none."""
        first, second = (side.predict(user, items) for side in self._sides)
        return np.where(np.isnan(first), second, first)

    def observe(self, event: Event) -> None:
        """Credit the event to the side that last listed its item, and let both learn from it."""
        action = (event.action or "").casefold()
        weight = 1.0 if self._weights is None else self._weights.get(action, 0.0)
        rounds = self._by_user[self._user_ids[event.user]]
        credit_latest(rounds, self._item_ids[event.item], action, weight)
        for side in self._sides:
            side.observe(event)

    def report(self, *, lead: int = 1) -> Report:
        """Report the results of the rounds so far.

        Args:
            lead: How many rounds ahead a side must get to win a user.

        Returns:
            The same tables as `report_duel`.
        """
        return summarize_rounds(self._names, self._presentation, self._rounds, lead)
