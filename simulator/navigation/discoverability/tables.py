"""The first step of the method: which items can be reached, and by how long a path."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simulator.metrics.intervals import DIGITS
from simulator.navigation.discoverability.bow_tie import bow_tie
from simulator.navigation.network import Network
from simulator.navigation.shortest_paths import path_lengths

Row = dict[str, Any]


def bow_tie_sizes(network: Network) -> Row:
    return {name: int(members.sum()) for name, members in bow_tie(network).items()}


@dataclass
class Discoverability:
    """Gathers the tables, a network at a time."""

    item_ids: Sequence[str]
    names: Sequence[str]
    seed: int
    notes: list[str]
    summary: list[Row] = field(default_factory=list)
    distances: list[Row] = field(default_factory=list)
    unreachable: list[Row] = field(default_factory=list)

    def measure(self, recommender: str, top: int, network: Network) -> None:
        key = {"recommender": recommender, "top": top}
        parts = bow_tie(network)
        core = network.subnetwork(parts["scc"])
        paths = path_lengths(core, np.random.default_rng(self.seed))
        self.summary.append(
            key
            | {name: int(members.sum()) for name, members in parts.items()}
            | {
                "median_distance": float(np.median(paths.medians)) if len(core) > 1 else None,
                "diameter": paths.diameter,
                "clustering": round(network.clustering(), DIGITS),
            }
        )
        distances, counts = np.unique(paths.medians, return_counts=True)
        self.distances += (
            key | {"median_distance": distance, "items": count}
            for distance, count in zip(distances.tolist(), counts.tolist(), strict=True)
        )
        self.unreachable += (
            key | {"item": self.item_ids[item], "name": self.names[item], "component": name}
            for name, members in parts.items()
            if name not in ("scc", "out")
            for item in np.flatnonzero(members).tolist()
        )
        if paths.targets < len(core):
            self.notes.append(
                f"{recommender}, top {top}: path lengths are to a sample of {paths.targets:,} of "
                f"the core's {len(core):,} items, so the diameter is a lower bound."
            )
