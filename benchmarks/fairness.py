"""How often a recommender beats itself, when the verdict is checked after every round."""

from collections import Counter
from functools import cache
from random import Random
from statistics import mean

import numpy as np

from advisor.frontends.tables import print_rows
from simulator import Event, Events, PairedRecommender, Query
from simulator.arrays import Floats
from simulator.duel.presentation import PRESENTATIONS
from simulator.metrics.e_values import is_significant
from simulator.recommenders.random import RandomRecommender

DUELS, ITEMS, TOP = 1000, 20, 4


class CachedRandom(RandomRecommender):
    """The random recommender, with each query's scores worked out only once."""

    def fit(self, history: Events) -> None:
        """Fit, and start an empty cache."""
        super().fit(history)
        self._scores = cache(super().score)

    def score(self, query: Query) -> Floats:
        """Return the cached scores for the query."""
        return self._scores(query)


def no_history(users: int, items: int) -> Events:
    """Return no events, for so many numbered users and items."""
    nothing = np.zeros(0, np.intp)
    return Events(list(map(str, range(users))), list(map(str, range(items))), nothing, nothing)


def false_winner(presentation: str, users: int, visits: int, lead: int, seed: int) -> bool:
    """Run one duel of random against itself, and return whether it ever named a winner.

    Users come in any order. Each clicks a favourite if it is shown, else one near the top.
    """
    rng = Random(seed)
    sides = CachedRandom(seed=2 * seed), CachedRandom(seed=2 * seed + 1)
    both = PairedRecommender(*sides, presentation=presentation, top=TOP, seed=2 * seed)
    both.fit(no_history(users, ITEMS))
    balances, reached = Counter[int](), Counter[int]()
    for user in rng.sample([*range(users)] * visits, users * visits):
        slots = both.slots(Query(user))
        shown = [item for item, _ in slots]
        click = user % ITEMS if user % ITEMS in shown else shown[int(TOP * rng.random() ** 2)]
        both.observe(Event(user, click))
        # The tally is kept here, since a whole report after every round would take too long.
        if abs(balances[user]) < lead:
            balances[user] += 1 if dict(slots)[click] == 0 else -1
            reached[balances[user]] += 1
        if is_significant(reached[lead], reached[-lead]):
            return True
    (row,) = both.report(lead=lead).rows
    assert (row["wins"], row["losses"]) == (reached[lead], reached[-lead])
    return False


def row_for(users: int, visits: int, lead: int) -> dict[str, float]:
    """Return the share of duels with a false winner, for each presentation."""
    return {"users": users, "rounds each": visits, "lead": lead} | {
        name: mean(false_winner(name, users, visits, lead, seed) for seed in range(DUELS))
        for name in PRESENTATIONS
    }


if __name__ == "__main__":
    print_rows(
        [row_for(1000, 1, lead=1), row_for(100, 10, lead=2), row_for(30, 50, lead=5)],
        title=f"The share of {DUELS} duels of random against itself that ever named a winner",
    )
