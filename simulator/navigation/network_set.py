"""The networks that a study measures: one for each recommender, or a site's own links."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import sparse

from advisor.catalog import Catalog
from advisor.errors import AdvisorError
from simulator.datasets import Events
from simulator.datasets.ids import RawColumn, shared_ids
from simulator.datasets.role_table import RoleTable, TableSource
from simulator.navigation.network import Network
from simulator.navigation.personalized import Personalizer, predict_liking, typical_users
from simulator.navigation.settings import POOLS, StudySettings
from simulator.recommenders import Recommender, load_recommender, names_of

LINK_ROLES = ("source", "target", "rank", "score")
MOST_ITEMS = 200_000  # each is scored against all the others


@dataclass
class NetworkSet:
    """Networks over the same items, with enough links to be cut to any list length.

    Attributes:
        item_ids: The id of each item.
        ratings: The users-by-items matrix that the recommenders were trained on, if any.
        networks: The networks, by recommender.
        personal: What personalises them, by recommender and by typical user.
    """

    item_ids: Sequence[str]
    ratings: sparse.csr_array | None = None
    networks: dict[str, Network] = field(default_factory=dict)
    personal: dict[tuple[str, str], Personalizer] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(self.item_ids) < 2:
            raise AdvisorError("There is one item, and a network needs at least two.")

    @classmethod
    def from_recommenders(
        cls,
        events: Events,
        specs: Sequence[str | Recommender],
        settings: StudySettings,
        catalog: Catalog | None,
    ) -> "NetworkSet":
        """Train each recommender on the events, and build its network."""
        if (size := len(events.item_ids)) > MOST_ITEMS:
            raise AdvisorError(
                f"{size:,} items are more than the limit of {MOST_ITEMS:,}. "
                "Raise --min-ratings, or give the finished network with --links."
            )
        built = cls(events.item_ids, events.matrix if len(events) else None)
        users = typical_users(events.matrix) if len(events) else {}
        depth = settings.most_links + (max(settings.pool, *POOLS) if users else 0)
        names = names_of(specs)
        waiting = [load_recommender(spec, seed=settings.seed, catalog=catalog) for spec in specs]
        for name in names:
            recommender = waiting.pop(0)  # so that only one fitted model is in memory
            recommender.fit(events.copy())  # it may change what it is given
            network = Network.from_recommender(recommender, size, depth, name)
            built.networks[name] = network
            for kind, user in users.items():
                liking = predict_liking(recommender, user, size)
                built.personal[name, kind] = Personalizer(network, liking)
        return built

    @classmethod
    def from_links(
        cls, links: TableSource, columns: Mapping[str, str], more: Sequence[RawColumn], depth: int
    ) -> "NetworkSet":
        """Read a network from a table of links. `more` has ids of items that may have none."""
        source = RoleTable(links, LINK_ROLES, columns, headerless=("source", "target"))
        ends = [source.ids("source"), source.ids("target")]
        item_ids, (sources, targets, *_) = shared_ids([*ends, *more])
        is_ranked = "rank" in source or "score" in source
        costs = source.order_keys() if is_ranked else np.zeros(len(sources))
        order = costs.argsort(kind="stable")
        network = Network.from_edges(sources[order], targets[order], len(item_ids), depth)
        return cls(item_ids, networks={"links": network})


def drop_rare_items(events: Events, least: int) -> Events:
    """Keep only the items with at least `least` raters, and renumber them."""
    events = events.latest()
    raters = np.bincount(events.items, minlength=len(events.item_ids))
    if (kept := raters >= least).sum() < 2:
        raise AdvisorError(
            f"Fewer than two items have {least} ratings; the most that one has is {raters.max()}. "
            "Lower --min-ratings."
        )
    events = events.take(kept[events.items])
    item_ids = [events.item_ids[item] for item in np.flatnonzero(kept).tolist()]
    return replace(events, item_ids=item_ids, items=(kept.cumsum() - 1)[events.items])


def empty_events(catalog: Catalog) -> Events:
    """Return no events, but with the catalog's items, for a study without ratings."""
    nobody = np.zeros(0, np.intp)
    item_ids, _ = shared_ids([], catalog.contents.ids.unpack())
    return Events([], item_ids, nobody, nobody)
