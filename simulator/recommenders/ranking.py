"""Selection of the best items from their scores."""

import numpy as np

from simulator.arrays import Floats, Ints

# Sums in another order differ in their last digits, which must not decide a tie.
_DECIMALS = 9


def best_items(scores: Floats, top: int) -> Ints:
    """Return the positions of the `top` highest scores, best first.

    NaN is left out, and a tie goes to the lowest position.

    >>> best_items(np.array([0, np.nan, 2, 0, -1]), 3).tolist()
    [2, 0, 3]
    """
    costs = -scores  # NaN sorts last, and fails every comparison
    last = np.partition(costs, top - 1)[top - 1] if top < len(costs) else np.inf
    is_near = costs <= last + 10.0**-_DECIMALS if last < np.inf else costs < np.inf
    (near,) = is_near.nonzero()
    return near[costs[near].round(_DECIMALS).argsort(kind="stable")[:top]]
