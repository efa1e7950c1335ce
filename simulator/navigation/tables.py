"""Measuring every network, and setting the results out as tables."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from scipy import sparse

from advisor.progress import progress
from simulator.navigation.bow_tie import core_of
from simulator.navigation.descriptions import Descriptions
from simulator.navigation.discoverability import Discoverability, Row, bow_tie_sizes
from simulator.navigation.navigability import SEARCHES, success_rates
from simulator.navigation.network import Network
from simulator.navigation.personal import KINDS
from simulator.navigation.plan import POOLS, Plan
from simulator.navigation.scenarios import Scenarios, draw_scenarios
from simulator.navigation.subjects import Subjects

Key = tuple[str | int, ...]
_KEY = ("recommender", "top")
_PERSONAL_KEY = ("recommender", "user", "kind", "top")


def tabulate(
    studied: Subjects, items: Descriptions, plan: Plan, notes: list[str]
) -> dict[str, list[Row]]:
    networks: dict[Key, Network] = {}
    found = Discoverability(studied.item_ids, items.names, plan.seed, notes)
    for name, top in progress(list(product(studied.networks, plan.tops)), "Path lengths"):
        networks[name, top] = studied.networks[name].top(top)
        found.measure(name, top, networks[name, top])
    searched, personally = _navigability(studied, networks, items, plan, notes)
    return {
        "summary": list(_summary(found.summary, searched)),
        "discoverability": found.summary,
        "navigability": searched,
        "unreachable": found.unreachable,
        "distances": found.distances,
        "bow_tie": [
            {"recommender": name, "top": top} | bow_tie_sizes(network.top(top))
            for name, network in studied.networks.items()
            for top in range(1, plan.deepest + 1)
        ],
        **_personal_discoverability(studied, plan),
        "personal_navigability": personally,
    }


def _personal_discoverability(studied: Subjects, plan: Plan) -> dict[str, list[Row]]:
    bow_ties, pools, longest = list[Row](), list[Row](), plan.tops[-1]
    for (name, user), kind in progress(list(product(studied.personal, KINDS)), "Personalising"):
        personal, key = (
            studied.personal[name, user],
            {"recommender": name, "user": user, "kind": kind},
        )
        for top in range(1, plan.deepest + 1):
            bow_ties.append(
                key | {"top": top} | bow_tie_sizes(personal.network(kind, top, plan.pool))
            )
        for pool in sorted({*POOLS, plan.pool}):
            core = core_of(personal.network(kind, longest, pool))
            pools.append(key | {"top": longest, "pool": pool, "scc": int(core.sum())})
    return {"personal_bow_tie": bow_ties, "personal_pool": pools}


def _navigability(
    studied: Subjects,
    networks: Mapping[Key, Network],
    items: Descriptions,
    plan: Plan,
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
    scenarios = draw_scenarios(items.groups, studied.ratings, plan.missions, plan.seed, notes)
    longest = plan.tops[-1]
    personal: dict[Key, Network] = {
        (*key, kind, longest): studied.personal[key].network(kind, longest, plan.pool)
        for key, kind in product(studied.personal, KINDS)
    }
    by_rating = {key: missions for key, missions in scenarios.items() if key[1] == "rating"}
    return (
        _searched(networks, _KEY, scenarios, vectors, plan),
        _searched(personal, _PERSONAL_KEY, by_rating, vectors, plan),
    )


def _searched(
    networks: Mapping[Key, Network],
    headers: Sequence[str],
    scenarios: Scenarios,
    vectors: sparse.csr_array,
    plan: Plan,
) -> list[Row]:
    rates = {
        scenario: success_rates(networks, scenarios[scenario], vectors, plan.steps, plan.seed)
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
