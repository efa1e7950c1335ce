"""From scores to a list."""

import numpy as np

from simulator.datasets.events import Floats, Ints

# Sums in another order differ in their last digits, which must not decide a tie.
_DECIMALS = 9


def best_items(scores: Floats, top: int) -> Ints:
    """The positions of the highest scores, best first. NaN is left out; a tie goes to the lowest.

    >>> best_items(np.array([0, np.nan, 2, 0, -1]), 3).tolist()
    [2, 0, 3]
    """
    costs = -scores
    costs[np.isnan(costs)] = np.inf
    last = np.partition(costs, top - 1)[top - 1] if top < len(costs) else np.inf
    near = np.flatnonzero(costs <= min(last + 10.0**-_DECIMALS, np.finfo(float).max))
    return near[np.argsort(costs[near].round(_DECIMALS), kind="stable")[:top]]
