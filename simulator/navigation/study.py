"""The whole method of Lamprecht, Strohmaier and Helic, from data to a report."""

from collections.abc import Mapping, Sequence

from advisor.catalog import Catalog
from advisor.errors import AdvisorError, unknown_name
from advisor.frontends.catalogs import CatalogSource, as_catalog
from simulator.datasets import Events, read_events, reading
from simulator.datasets.role_table import TableSource
from simulator.navigation import item_metadata, network_set
from simulator.navigation.figures import paper_figures
from simulator.navigation.item_metadata import ItemMetadata, ItemTable
from simulator.navigation.navigability.tables import tabulate
from simulator.navigation.settings import StudySettings
from simulator.recommenders import Recommender
from simulator.reports import Report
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
    """Judge the networks of recommenders trained on `ratings`, or else a site's own `links`.

    A `catalog` alone has the advisor's "more like this" judged. `items`, or else the catalog,
    gives the words that guide simulated visitors.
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
        networks_set = network_set.from_links(
            links, of_links, [table.ids] if table else [], settings.most_links
        )
        metadata = _describe(table, networks_set.item_ids)
    else:
        events = _training_events(ratings, catalog, of_ratings, min_ratings, notes)
        metadata = _describe(table, events.item_ids)
        specs = recommenders or (PAPER_RECOMMENDERS if len(events) else ["advisor"])
        if recommenders and not len(events):
            notes.append(
                "With no ratings, only a recommender that reads the catalog knows anything."
            )
        networks_set = network_set.from_recommenders(events, specs, settings, catalog)
    tables = tabulate(networks_set, metadata, settings, notes)
    return Report(tables, paper_figures(tables), notes=notes)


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
        return network_set.empty_events(catalog)
    every = ratings if isinstance(ratings, Events) else read_events(ratings, columns=columns)
    notes.extend(every.notes)
    events = network_set.drop_rare_items(every, check_integer("min_ratings", least))
    if left_out := len(every.item_ids) - len(events.item_ids):
        notes.append(
            f"The networks have {len(events.item_ids):,} items, and leave out {left_out:,} "
            f"with fewer than {least} ratings."
        )
    return events


def _describe(table: ItemTable | None, item_ids: Sequence[str]) -> ItemMetadata:
    return table.describe(item_ids) if table else ItemMetadata.blank(len(item_ids))


def _columns_by_table(columns: Mapping[str, str]) -> list[dict[str, str]]:
    roles = reading.ROLES, item_metadata.ROLES, network_set.LINK_ROLES
    known = [role for own in roles for role in own]
    for role in columns.keys() - known:
        raise unknown_name("There is no column role", role, known)
    return [{role: columns[role] for role in own if role in columns} for own in roles]
