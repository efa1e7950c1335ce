"""The `advisor-sim replay` command, which replays a log or the chats in a store."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from advisor.errors import AdvisorError
from advisor.frontends.options import json_option, schema_option
from simulator.cli.options import (
    column_option,
    items_catalog_option,
    load_catalog,
    out_option,
    print_comparison,
    recommender_option,
    refuse_options,
    run_and_report,
    seed_option,
    table_option,
    top_option,
)

if TYPE_CHECKING:
    from simulator.reports import Report

_FOR_LOGS = ("recommenders", "predict", "skip_repeats", "next_n", "columns", "seed")
_FOR_STORES = ("store", "policies")


@click.command()
@click.argument("log", required=False)
@items_catalog_option
@schema_option
@recommender_option
@click.option("--predict", metavar="ACTION", help="Predict only the events with this action.")
@top_option
@click.option("--skip-repeats", is_flag=True, help="Do not predict the item just seen again.")
@click.option(
    "--next", "next_n", type=int, metavar="N", help="Also measure overlap with the next N items."
)
@column_option
@click.option("--store", metavar="FILE|URL", help="Replay this store's chats instead of a log.")
@click.option(
    "--policy",
    "policies",
    multiple=True,
    metavar="NAME",
    help="With --store: a policy or user model, built in or module:name. Repeat it to compare.",
)
@seed_option
@out_option
@table_option("summary", "differences", "over_time")
@json_option
def replay(
    log: str | None,
    catalog: str | None,
    schema: str | None,
    recommenders: tuple[str, ...],
    predict: str | None,
    top: int,
    skip_repeats: bool,
    next_n: int | None,
    columns: dict[str, str],
    store: str | None,
    policies: tuple[str, ...],
    seed: int,
    out: Path | None,
    table: str | None,
    as_json: bool,
) -> None:
    """Predict each recorded event from those before it: in a LOG, or in the advisor's --store."""
    if log is None and store is None:
        raise AdvisorError("There is nothing to replay. Give a LOG, or --store PATH.")
    if log is None:
        refuse_options(_FOR_LOGS, "a store")
    else:
        refuse_options(_FOR_STORES, "a log")

    from simulator.replay import Hit, Overlap, replay_log, replay_store

    def of_log() -> "Report":
        return replay_log(
            str(log),
            recommenders or ("popular", "follows"),
            catalog=load_catalog(catalog, schema),
            predict=predict,
            skip_repeats=skip_repeats,
            measures=[Hit(top)] if next_n is None else [Hit(top), Overlap(next_n)],
            columns=columns,
            seed=seed,
        )

    def of_store() -> "Report":
        is_stored_name = not schema and not Path(catalog or "").is_file()
        return replay_store(
            str(store),
            policies or ("adaptive", "paper", "static"),
            catalog=catalog if is_stored_name else load_catalog(catalog, schema),
            top=top,
        )

    report = run_and_report(of_store if log is None else of_log, out)
    print_comparison(report, table, as_json=as_json)
