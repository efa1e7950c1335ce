"""Measuring every network, and setting the results out as tables."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from scipy import sparse

from advisor.progress import progress
from simulator.navigation.discoverability.bow_tie import core_of
from simulator.navigation.discoverability.tables import Discoverability, Row, bow_tie_sizes
from simulator.navigation.item_metadata import ItemMetadata
from simulator.navigation.navigability.scenarios import Scenarios, draw_scenarios
from simulator.navigation.navigability.success_rates import SEARCHES, success_rates
from simulator.navigation.network import Network
from simulator.navigation.network_set import NetworkSet
from simulator.navigation.personalized import KINDS
from simulator.navigation.settings import POOLS, StudySettings

Key = tuple[str | int, ...]
_KEY = ("recommender", "top")
_PERSONAL_KEY = ("recommender", "user", "kind", "top")


def tabulate(
    networks_set: NetworkSet, items: ItemMetadata, settings: StudySettings, notes: list[str]
) -> dict[str, list[Row]]:
    networks: dict[Key, Network] = {}
    found = Discoverability(networks_set.item_ids, items.names, settings.seed, notes)
    for name, top in progress(list(product(networks_set.networks, settings.tops)), "Path lengths"):
        networks[name, top] = networks_set.networks[name].top(top)
        found.measure(name, top, networks[name, top])
    searched, personally = _navigability(networks_set, networks, items, settings, notes)
    return {
        "summary": list(_summary(found.summary, searched)),
        "discoverability": found.summary,
        "navigability": searched,
        "unreachable": found.unreachable,
        "distances": found.distances,
        "bow_tie": [
            {"recommender": name, "top": top} | bow_tie_sizes(network.top(top))
            for name, network in networks_set.networks.items()
            for top in range(1, settings.most_links + 1)
        ],
        **_personal_discoverability(networks_set, settings),
        "personal_navigability": personally,
    }


def _personal_discoverability(
    networks_set: NetworkSet, settings: StudySettings
) -> dict[str, list[Row]]:
    bow_ties, pools, longest = list[Row](), list[Row](), settings.tops[-1]
    for (name, user), kind in progress(
        list(product(networks_set.personal, KINDS)), "Personalising"
    ):
        personal, key = (
            networks_set.personal[name, user],
            {"recommender": name, "user": user, "kind": kind},
        )
        for top in range(1, settings.most_links + 1):
            bow_ties.append(
                key | {"top": top} | bow_tie_sizes(personal.network(kind, top, settings.pool))
            )
        for pool in sorted({*POOLS, settings.pool}):
            core = core_of(personal.network(kind, longest, pool))
            pools.append(key | {"top": longest, "pool": pool, "scc": int(core.sum())})
    return {"personal_bow_tie": bow_ties, "personal_pool": pools}


def _navigability(
    networks_set: NetworkSet,
    networks: Mapping[Key, Network],
    items: ItemMetadata,
    settings: StudySettings,
    notes: list[str],
) -> tuple[list[Row], list[Row]]:
    """For everyone's networks, and for the personal ones, which meet the rating-based missions."""
    if (vectors := items.vectors()) is None:
        notes.append(
            "Navigability was not measured: searches are guided by the items' text. "
            "Give --items FILE, with the items' ids and their titles or descriptions."
        )
        return [], []
    if wordless := list(items.texts).count(""):
        notes.append(f"{wordless:,} of the items have no text, so nothing guides a search to them.")
    scenarios = draw_scenarios(
        items.groups, networks_set.ratings, settings.missions, settings.seed, notes
    )
    longest = settings.tops[-1]
    personal: dict[Key, Network] = {
        (*key, kind, longest): networks_set.personal[key].network(kind, longest, settings.pool)
        for key, kind in product(networks_set.personal, KINDS)
    }
    by_rating = {key: missions for key, missions in scenarios.items() if key[1] == "rating"}
    return (
        _searched(networks, _KEY, scenarios, vectors, settings),
        _searched(personal, _PERSONAL_KEY, by_rating, vectors, settings),
    )


def _searched(
    networks: Mapping[Key, Network],
    headers: Sequence[str],
    scenarios: Scenarios,
    vectors: sparse.csr_array,
    settings: StudySettings,
) -> list[Row]:
    rates = {
        scenario: success_rates(
            networks, scenarios[scenario], vectors, settings.steps, settings.seed
        )
        for scenario in progress(list(scenarios), "Navigating")
    }
    return [
        dict(zip(headers, key, strict=True))
        | {"scenario": scenario, "targets": targets}
        | {
            search + suffix: rates[scenario, targets][key][search][figure]
            for search in SEARCHES
            for figure, suffix in (("mean", ""), ("low", "_low"), ("high", "_high"))
        }
        for key in networks
        for scenario, targets in rates
    ]


def _summary(discovered: Sequence[Row], searched: Sequence[Row]) -> Iterator[Row]:
    """Both steps in one long table."""
    for network in discovered:
        key = {name: network[name] for name in _KEY}
        for metric in (name for name in network if name not in key):
            yield key | {"metric": metric, "value": network[metric], "low": None, "high": None}
        own = (row for row in searched if key.items() <= row.items())
        for row, search in product(own, SEARCHES):
            yield key | {
                "metric": f"{row['scenario']}_{row['targets']}_{search}",
                "value": row[search],
                "low": row[f"{search}_low"],
                "high": row[f"{search}_high"],
            }
