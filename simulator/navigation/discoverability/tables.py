"""The tables of discoverability: each network's bow tie, path lengths and unreachable items."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from advisor.progress import progress
from simulator.metrics.intervals import DIGITS
from simulator.navigation.discoverability.bow_tie import bow_tie, core_of
from simulator.navigation.discoverability.path_lengths import path_lengths
from simulator.navigation.network import Network
from simulator.navigation.network_set import NetworkSet
from simulator.navigation.personalized import KINDS
from simulator.navigation.settings import POOLS, StudySettings
from simulator.reports.report import Row


def discoverability_tables(
    network_set: NetworkSet, item_names: Sequence[str], settings: StudySettings, notes: list[str]
) -> dict[str, list[Row]]:
    """Return the tables `discoverability`, `unreachable` and `distances`, and add to `notes`."""
    summary, unreachable, distances = list[Row](), list[Row](), list[Row]()
    for name, top in progress(list(product(network_set.networks, settings.tops)), "Path lengths"):
        key = {"recommender": name, "top": top}
        network = network_set.networks[name].top(top)
        parts = bow_tie(network)
        core = network.subnetwork(parts["scc"])
        paths = path_lengths(core, np.random.default_rng(settings.seed))
        summary.append(
            key
            | {part: int(members.sum()) for part, members in parts.items()}
            | {
                "median_distance": float(np.median(paths.medians)) if len(core) > 1 else None,
                "diameter": paths.diameter,
                "clustering": round(network.clustering(), DIGITS),
            }
        )
        medians, counts = np.unique(paths.medians, return_counts=True)
        distances += (
            key | {"median_distance": median, "items": count}
            for median, count in zip(medians.tolist(), counts.tolist(), strict=True)
        )
        unreachable += (
            key | {"item": network_set.item_ids[item], "name": item_names[item], "component": part}
            for part, members in parts.items()
            if part not in ("scc", "out")
            for item in np.flatnonzero(members).tolist()
        )
        if paths.targets < len(core):
            notes.append(
                f"{name}, top {top}: path lengths are to a sample of {paths.targets:,} of "
                f"the core's {len(core):,} items, so the diameter is a lower bound."
            )
    return {"discoverability": summary, "unreachable": unreachable, "distances": distances}


def bow_tie_tables(network_set: NetworkSet, settings: StudySettings) -> dict[str, list[Row]]:
    """Return the bow ties at every list length, and the personalised cores at every pool size."""
    tops, longest = range(1, settings.most_links + 1), settings.tops[-1]
    bow_ties = [
        {"recommender": name, "top": top} | _bow_tie_sizes(network.top(top))
        for name, network in network_set.networks.items()
        for top in tops
    ]
    personal, pools = list[Row](), list[Row]()
    for (name, user), kind in progress(list(product(network_set.personal, KINDS)), "Personalising"):
        key = {"recommender": name, "user": user, "kind": kind}
        personalizer = network_set.personal[name, user]
        for top in tops:
            network = personalizer.network(kind, top, settings.pool)
            personal.append(key | {"top": top} | _bow_tie_sizes(network))
        for pool in sorted({*POOLS, settings.pool}):
            core = core_of(personalizer.network(kind, longest, pool))
            pools.append(key | {"top": longest, "pool": pool, "scc": int(core.sum())})
    return {"bow_tie": bow_ties, "personal_bow_tie": personal, "personal_pool": pools}


def _bow_tie_sizes(network: Network) -> Row:
    return {part: int(members.sum()) for part, members in bow_tie(network).items()}
