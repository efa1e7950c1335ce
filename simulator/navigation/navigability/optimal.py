"""The optimal baseline: the most goals that someone who knew the whole network could meet."""

from itertools import pairwise

import numpy as np

from simulator.arrays import Ints, Mask
from simulator.navigation.navigability.missions import Missions
from simulator.navigation.network import Network
from simulator.navigation.shortest_paths import are_reachable


def optimal_goals_met(network: Network, missions: Missions, steps: int) -> Ints:
    """Return the most goals that any route can meet, for each mission.

    The nearest item of a goal may be a dead end, so every choice of items is weighed.
    """
    stops = [missions.starts[:, None], *map(missions.members, missions.goals)]
    legs = [
        _reachable_pairs(network, before, after, missions.starts, steps)
        for before, after in pairwise(stops)
    ]
    # Routes are told apart by their last two items, since no goal is met by an earlier one's item.
    routes = legs[0]
    met = routes.any(axis=(1, 2)).astype(np.intp)
    for leg, earlier, later in zip(legs[1:], stops, stops[2:], strict=False):
        differ = earlier[:, :, None] != later[:, None, :]
        routes = leg & (routes.transpose(0, 2, 1) @ differ)
        met += routes.any(axis=(1, 2))
    return np.asarray(met)


def _reachable_pairs(network: Network, before: Ints, after: Ints, starts: Ints, steps: int) -> Mask:
    """Mark, by mission, item before and item after, whether one leads to the other in time."""
    sources, targets = np.broadcast_arrays(before[:, :, None], after[:, None, :])
    passable = (sources >= 0) & (targets >= 0) & (targets != sources)
    passable &= targets != starts[:, None, None]
    passable[passable] = are_reachable(network, sources[passable], targets[passable], steps)
    return np.asarray(passable)
