"""Greedy search: a simulated visitor, who sees only the links of the current item."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulator.arrays import Ints, Mask
from simulator.navigation.navigability.missions import Missions
from simulator.navigation.network import NO_LINK, Network

# For each mission, how promising each item looks.
Scent = NDArray[np.float32]
NOT_FOUND = -1


@dataclass(frozen=True)
class GreedySearch:
    """Greedy search with backtracking, which follows a random link with chance `epsilon`."""

    steps: int
    epsilon: float = 0.0

    def goals_met(
        self,
        network: Network,
        missions: Missions,
        scents: Sequence[Scent],
        rng: np.random.Generator,
    ) -> Ints:
        """Count the goals that each mission meets before its first miss.

        Goals are met in order, each by a new item, and each has `steps` clicks and its own scent.
        """
        rows, places = np.arange(len(missions)), missions.starts
        met = np.zeros(len(missions), np.intp)
        picked = np.zeros((len(missions), len(network)), bool)
        for goals, scent in zip(missions.goals, scents, strict=True):
            picked[rows, places] = True
            wanted = missions.clusters[goals].toarray() & ~picked
            places = self.search(network, places, wanted, scent, rng)
            met += places != NOT_FOUND
        return met

    def search(
        self, network: Network, starts: Ints, wanted: Mask, scent: Scent, rng: np.random.Generator
    ) -> Ints:
        """Return the wanted item that each mission finds, or NOT_FOUND. All step together."""
        found = np.full(len(starts), NOT_FOUND)
        visited = np.zeros_like(wanted)
        paths = np.empty((len(starts), self.steps + 1), np.intp)
        paths[:, 0] = starts
        depths = np.zeros(len(starts), np.intp)
        active = np.flatnonzero(starts != NOT_FOUND)
        for _ in range(self.steps):
            here = paths[active, depths[active]]
            visited[active, here] = True
            links = network.links[here]
            cells = active[:, None] * len(network) + links
            is_open = (links != NO_LINK) & ~visited.take(cells)
            is_wanted = is_open & wanted.take(cells)
            appeal = self._appeal(scent.take(cells), rng)
            appeal = np.where(is_open, appeal, -np.inf)
            choices = np.where(is_wanted, np.inf, appeal).argmax(axis=1)
            chosen = links[np.arange(len(active)), choices]
            onward, arrived = is_open.any(axis=1), is_wanted.any(axis=1)
            found[active[arrived]] = chosen[arrived]
            depths[active] += np.where(onward, 1, -1)  # a dead end is a step back
            paths[active[onward], depths[active[onward]]] = chosen[onward]
            if not len(active := active[~arrived & (depths[active] >= 0)]):
                break
        return found

    def _appeal(self, scent: Scent, rng: np.random.Generator) -> Scent:
        if self.epsilon:
            at_random = np.flatnonzero(rng.random(len(scent)) < self.epsilon)
            scent[at_random] = rng.random((len(at_random), scent.shape[1]), np.float32)
        return scent
