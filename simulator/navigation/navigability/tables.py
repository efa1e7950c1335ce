"""The tables of navigability: the success rates in each network and scenario."""

from collections.abc import Mapping, Sequence
from itertools import product

from scipy import sparse

from advisor.progress import progress
from simulator.navigation.item_metadata import ItemMetadata
from simulator.navigation.navigability.scenarios import Scenarios, draw_scenarios
from simulator.navigation.navigability.success_rates import SEARCHES, success_rates
from simulator.navigation.network import Network
from simulator.navigation.network_set import NetworkSet
from simulator.navigation.personalized import KINDS
from simulator.navigation.settings import StudySettings
from simulator.reports.report import Row

Key = tuple[str | int, ...]  # a network's cells under these headers
_HEADERS = ("recommender", "top")
_PERSONAL_HEADERS = ("recommender", "user", "kind", "top")


def navigability_tables(
    network_set: NetworkSet, items: ItemMetadata, settings: StudySettings, notes: list[str]
) -> dict[str, list[Row]]:
    """Return the tables `navigability` and `personal_navigability`, and add to `notes`.

    The personalised networks get only the rating-based missions, at the longest list length.
    """
    if (vectors := items.vectors()) is None:
        notes.append(
            "Navigability was not measured: searches are guided by the items' text. "
            "Give --items FILE, with the items' ids and their titles or descriptions."
        )
        return {"navigability": [], "personal_navigability": []}
    if wordless := list(items.texts).count(""):
        notes.append(f"{wordless:,} of the items have no text, so nothing guides a search to them.")
    scenarios = draw_scenarios(
        items.groups, network_set.ratings, settings.missions, settings.seed, notes
    )
    by_rating = {
        (scenario, targets): missions
        for (scenario, targets), missions in scenarios.items()
        if targets == "rating"
    }
    shared: dict[Key, Network] = {
        (name, top): network_set.networks[name].top(top)
        for name, top in product(network_set.networks, settings.tops)
    }
    longest = settings.tops[-1]
    personal: dict[Key, Network] = {
        (*key, kind, longest): network_set.personal[key].network(kind, longest, settings.pool)
        for key, kind in product(network_set.personal, KINDS)
    }
    return {
        "navigability": _success_rows(shared, _HEADERS, scenarios, vectors, settings),
        "personal_navigability": _success_rows(
            personal, _PERSONAL_HEADERS, by_rating, vectors, settings
        ),
    }


def _success_rows(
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
