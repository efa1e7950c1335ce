"""The `advisor-sim evaluate` and `advisor-sim score` commands, for off-line evaluation."""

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
    print_table,
    recommender_option,
    run_and_report,
    seed_option,
    table_option,
    top_option,
)

if TYPE_CHECKING:
    from simulator.reports import Report

_HEADLINES = ("ndcg", "rmse")
_good = click.option(
    "--good",
    default="test",
    metavar="SELECTOR",
    show_default=True,
    help='The items that count as hits, such as "rating >= 4".',
)
_convention = click.option(
    "--convention",
    type=click.Choice(["lenskit", "trec"]),
    default="lenskit",
    show_default=True,
    help="Whose definitions of nDCG and precision to use.",
)
_table = table_option("summary", "differences", "by_user")


@click.command()
@click.argument("ratings")
@recommender_option
@click.option(
    "--split",
    type=click.Choice(["user", "last", "time"]),
    default="user",
    show_default=True,
    help="Hold out each user's random ratings, their last ones, or all after one time.",
)
@click.option(
    "--holdout",
    default=0.2,
    metavar="X",
    show_default=True,
    help="How much to test on: a share, or from 1 up a count.",
)
@click.option(
    "--folds",
    default=1,
    metavar="K",
    show_default=True,
    help="Train K times, each to test other users.",
)
@top_option
@click.option(
    "--candidates",
    default="all",
    metavar="SELECTOR",
    show_default=True,
    help='The items to rank, such as "add_random(test, 100)".',
)
@click.option(
    "--exclude",
    default="train",
    metavar="SELECTOR",
    show_default=True,
    help="The items never to list.",
)
@_good
@_convention
@items_catalog_option
@schema_option
@column_option
@seed_option
@out_option
@_table
@json_option
def evaluate(
    ratings: str,
    recommenders: tuple[str, ...],
    catalog: str | None,
    schema: str | None,
    out: Path | None,
    table: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Train recommenders on part of the RATINGS or clicks, and test them on the rest."""
    from simulator import offline

    items = load_catalog(catalog, schema)
    names = recommenders or ("popular", "bias", "cf")
    report = run_and_report(lambda: offline.evaluate(ratings, names, catalog=items, **options), out)
    _show(report, table, as_json)


@click.command()
@click.option(
    "--lists", required=True, metavar="FILE", help="Columns user, item, and rank or score."
)
@click.option("--test", required=True, metavar="FILE", help="Columns user, item, and maybe rating.")
@click.option(
    "--train", metavar="FILE", help="The training ratings, for popularity, novelty and diversity."
)
@top_option
@_good
@_convention
@column_option
@out_option
@_table
@json_option
def score(out: Path | None, table: str | None, as_json: bool, **options: Any) -> None:
    """Measure the accuracy of ranked lists that were made elsewhere."""
    from simulator import offline

    _show(run_and_report(lambda: offline.score_lists(**options), out), table, as_json)


def _show(report: "Report", table: str | None, as_json: bool) -> None:
    if as_json or table:
        print_table(report, table, as_json=as_json)
        return
    summary, differences = (
        [{key: row[key] for key in row if key not in ("top", "convention")} for row in rows]
        for rows in (report.rows, report.tables["differences"])
    )
    print_rows(
        summary,
        title="Top {top}, {convention} convention, 95% intervals".format_map(report.rows[0]),
    )
    if headlines := [row for row in differences if row["metric"] in _HEADLINES]:
        print_rows(headlines, title="\nPaired differences")
