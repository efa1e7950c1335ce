"""The `advisor-sim navigate` command, which measures discoverability and navigability."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from advisor.frontends.options import json_option, schema_option
from advisor.frontends.tables import print_rows
from simulator.cli.options import (
    column_option,
    items_catalog_option,
    load_catalog,
    out_option,
    recommender_option,
    run_and_report,
    seed_option,
    table_option,
)

if TYPE_CHECKING:
    from simulator.reports import Report

_TABLES = (
    "summary",
    "discoverability",
    "navigability",
    "unreachable",
    "distances",
    "bow_tie",
    "personal_bow_tie",
    "personal_pool",
    "personal_navigability",
)
_SEARCH_COLUMNS = ("greedy", "greedy_low", "greedy_high", "random_walk", "optimal")
_UNREACHABLE_SHOWN = 10


@click.command()
@click.argument("ratings", required=False)
@click.option(
    "--items", metavar="FILE", help="The items' ids and text, and maybe genres and years."
)
@recommender_option
@items_catalog_option
@schema_option
@click.option("--links", metavar="FILE", help="A site's own recommendations: source, target.")
@click.option(
    "--top",
    multiple=True,
    default=(5, 20),
    metavar="N",
    show_default=True,
    help="The length of a list. Repeat it to compare.",
)
@click.option(
    "--min-ratings",
    default=20,
    metavar="N",
    show_default=True,
    help="Leave out items with fewer ratings.",
)
@click.option(
    "--pool",
    default=75,
    metavar="S",
    show_default=True,
    help="Extra candidates to personalise from.",
)
@click.option(
    "--missions",
    default=1200,
    metavar="N",
    show_default=True,
    help="How many searches to simulate in each scenario.",
)
@click.option(
    "--steps", default=50, metavar="N", show_default=True, help="The most clicks for each goal."
)
@column_option
@seed_option
@out_option
@table_option(*_TABLES)
@json_option
def navigate(
    catalog: str | None,
    schema: str | None,
    out: Path | None,
    table: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Measure how well recommendations lead from item to item.

    Give RATINGS to train recommenders on, a --catalog alone for the advisor's "more like this", or
    a site's --links.
    """
    from simulator import navigation

    items = load_catalog(catalog, schema)
    report = run_and_report(lambda: navigation.navigate(catalog=items, **options), out)
    if as_json or table:
        print_rows(report.tables[table or "summary"], as_json=as_json)
    else:
        _show(report)


def _show(report: "Report") -> None:
    shorter = {"median_distance": "median", "greedy_low": "low", "greedy_high": "high"}
    discovered = report.tables["discoverability"]
    print_rows(
        [{shorter.get(name, name): row[name] for name in row} for row in discovered],
        title="Discoverability: items in each part of the bow tie, and path lengths in its core",
    )
    if searched := report.tables["navigability"]:
        names = ("recommender", "top", "scenario", "targets", *_SEARCH_COLUMNS)
        print_rows(
            [{shorter.get(name, name): row[name] for name in names} for row in searched],
            title="\nNavigability: the share of goals met",
        )
    longest = discovered[-1]["top"]
    if lost := [row for row in report.tables["unreachable"] if row["top"] == longest]:
        title = "\nNot reachable from the core"
        if len(lost) > _UNREACHABLE_SHOWN:
            title += f" ({len(lost):,} rows; --table unreachable has all)"
        print_rows(lost[:_UNREACHABLE_SHOWN], title=title)
