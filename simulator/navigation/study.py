"""The whole method of Lamprecht, Strohmaier and Helic, from data to a report."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from advisor.catalog import Catalog
from advisor.errors import AdvisorError, unknown_name
from advisor.frontends.catalogs import CatalogSource, as_catalog
from simulator.datasets import Events, read_events, reading
from simulator.datasets.role_table import TableSource
from simulator.navigation import item_metadata
from simulator.navigation.discoverability.tables import bow_tie_tables, discoverability_tables
from simulator.navigation.figures import paper_figures
from simulator.navigation.item_metadata import ItemMetadata, ItemTable
from simulator.navigation.navigability.success_rates import SEARCHES
from simulator.navigation.navigability.tables import navigability_tables
from simulator.navigation.network_set import LINK_ROLES, NetworkSet, drop_rare_items, empty_events
from simulator.navigation.settings import StudySettings
from simulator.recommenders import Recommender
from simulator.reports import Report
from simulator.reports.report import Row
from simulator.validation import check_integer

PAPER_RECOMMENDERS = ("rules", "cf", "weights", "mf")


def navigate(
    ratings: TableSource | Events | None = None,
    recommenders: Sequence[str | Recommender] | None = None,
    *,
    items: TableSource | None = None,
    catalog: CatalogSource = None,
    links: TableSource | None = None,
    top: int | Sequence[int] = (5, 20),
    min_ratings: int = 20,
    pool: int = 75,
    missions: int = 1200,
    steps: int = 50,
    columns: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Report:
    """Measure the discoverability and navigability of recommendation networks.

    The networks come from recommenders trained on `ratings`, from a site's own `links`, or, with a
    `catalog` alone, from the advisor's "more like this". A table is a file, a DataFrame or a dict
    of columns.

    Args:
        ratings: A table of ratings or clicks, or `Events`.
        recommenders: Names or objects. With ratings, the default is rules, cf, weights and mf.
        items: A table of the items' ids and text, which guides the simulated visitors, and maybe
            their genres and years. The default is the catalog.
        catalog: A `Catalog`, a file or a name.
        links: A table with the columns source and target, and maybe rank or score.
        top: How many links each item has, or several such numbers to compare.
        min_ratings: Items with fewer ratings are left out.
        pool: How many extra candidates a personalised network chooses from.
        missions: How many searches are simulated in each scenario.
        steps: How many clicks a visitor may spend on each goal.
        columns: Headers by role, for any of the tables.
        seed: Decides all that is random.

    Returns:
        The tables `summary`, `discoverability`, `navigability`, `unreachable`, `distances`,
        `bow_tie`, `personal_bow_tie`, `personal_pool` and `personal_navigability`, with the paper's
        figures.

    Raises:
        AdvisorError: If there is nothing to study, links come with ratings or recommenders, or a
            table or a setting is not valid.
    """
    catalog = as_catalog(catalog)
    settings = StudySettings.validate(top, pool, missions, steps, seed)
    of_ratings, of_items, of_links = _columns_by_table(columns or {})
    about = catalog if items is None else items
    table = None if about is None else ItemTable(about, of_items)
    notes: list[str] = []
    if links is not None:
        if ratings is not None or recommenders:
            raise AdvisorError("Links are a finished network. Give no ratings or recommender too.")
        more_ids = [table.ids] if table else []
        network_set = NetworkSet.from_links(links, of_links, more_ids, settings.most_links)
        metadata = _describe(table, network_set.item_ids)
    else:
        events = _training_events(ratings, catalog, of_ratings, min_ratings, notes)
        metadata = _describe(table, events.item_ids)
        specs = _choose_recommenders(recommenders, events, notes)
        network_set = NetworkSet.from_recommenders(events, specs, settings, catalog)
    tables = _measure(network_set, metadata, settings, notes)
    return Report(tables, paper_figures(tables), notes=notes)


def _measure(
    network_set: NetworkSet, items: ItemMetadata, settings: StudySettings, notes: list[str]
) -> dict[str, list[Row]]:
    """Run both halves of the method, and return their tables, the main ones first."""
    found = discoverability_tables(network_set, items.names, settings, notes)
    searched = navigability_tables(network_set, items, settings, notes)
    return {
        "summary": list(_summary(found["discoverability"], searched["navigability"])),
        "discoverability": found["discoverability"],
        "navigability": searched["navigability"],
        "unreachable": found["unreachable"],
        "distances": found["distances"],
        **bow_tie_tables(network_set, settings),
        "personal_navigability": searched["personal_navigability"],
    }


def _summary(discovered: Sequence[Row], searched: Sequence[Row]) -> Iterator[Row]:
    """Yield the figures of both halves as one long table."""
    for network in discovered:
        key = {name: network[name] for name in ("recommender", "top")}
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


def _choose_recommenders(
    given: Sequence[str | Recommender] | None, events: Events, notes: list[str]
) -> Sequence[str | Recommender]:
    if len(events):
        return given or PAPER_RECOMMENDERS
    if given:
        notes.append("With no ratings, only a recommender that reads the catalog knows anything.")
    return given or ["advisor"]


def _training_events(
    ratings: TableSource | Events | None,
    catalog: Catalog | None,
    columns: Mapping[str, str],
    least: int,
    notes: list[str],
) -> Events:
    if ratings is None:
        if catalog is None:
            raise AdvisorError("There is nothing to navigate. Give RATINGS, --catalog or --links.")
        return empty_events(catalog)
    every = ratings if isinstance(ratings, Events) else read_events(ratings, columns=columns)
    notes.extend(every.notes)
    events = drop_rare_items(every, check_integer("min_ratings", least))
    if left_out := len(every.item_ids) - len(events.item_ids):
        notes.append(
            f"The networks have {len(events.item_ids):,} items, and leave out {left_out:,} "
            f"with fewer than {least} ratings."
        )
    return events


def _describe(table: ItemTable | None, item_ids: Sequence[str]) -> ItemMetadata:
    return table.describe(item_ids) if table else ItemMetadata.blank(len(item_ids))


def _columns_by_table(columns: Mapping[str, str]) -> list[dict[str, str]]:
    """Split the given headers into those of the ratings, of the items and of the links."""
    roles = reading.ROLES, item_metadata.ROLES, LINK_ROLES
    known = [role for own in roles for role in own]
    for role in columns.keys() - known:
        raise unknown_name("There is no column role", role, known)
    return [{role: columns[role] for role in own if role in columns} for own in roles]
