"""`advisor-sim replay`."""

from pathlib import Path

import click
from click.core import ParameterSource

from advisor.errors import AdvisorError
from advisor.frontends.options import json_option, schema_option
from advisor.frontends.tables import print_rows
from simulator.cli.options import column_option, out_option, recommender_option, seed_option

_FOR_LOGS = ("recommenders", "predict", "skip_repeats", "next_n", "columns", "seed")
_FOR_STORES = ("store", "policies")


@click.command()
@click.argument("log", required=False)
@click.option("--catalog", metavar="FILE", help="The items, which `advisor` needs to know.")
@schema_option
@recommender_option
@click.option("--predict", metavar="ACTION", help="Predict only the events with this action.")
@click.option("--top", default=10, metavar="N", show_default=True, help="The length of a list.")
@click.option("--skip-repeats", is_flag=True, help="Do not predict the item just seen again.")
@click.option(
    "--next", "next_n", type=int, metavar="N", help="Also measure overlap with the next N items."
)
@column_option
@click.option("--store", metavar="PATH", help="Replay the chats in this store instead of a log.")
@click.option(
    "--policy",
    "policies",
    multiple=True,
    metavar="NAME",
    help="With --store: a policy or user model, built in or module:name. Repeat it to compare.",
)
@seed_option
@out_option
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
    as_json: bool,
) -> None:
    """Predict each recorded event from those before it: in a LOG, or in the advisor's --store."""
    if log is None and store is None:
        raise AdvisorError("There is nothing to replay. Give a LOG, or --store PATH.")
    _refuse(
        _FOR_STORES if log is not None else _FOR_LOGS, "a log" if log is not None else "a store"
    )
    if schema and not catalog:
        raise AdvisorError("--schema describes a catalog. Give --catalog too.")

    from advisor.catalog import Catalog
    from simulator.replay import Hit, Overlap, replay_log, replay_store
    from simulator.reports.report import make_folder

    folder = out and make_folder(out)
    is_stored_name = log is None and not schema and not Path(catalog or "").is_file()
    items = Catalog.load(catalog, schema=schema) if catalog and not is_stored_name else None
    if log is not None:
        report = replay_log(
            log,
            recommenders or ("popular", "follows"),
            catalog=items,
            predict=predict,
            skip_repeats=skip_repeats,
            measures=[Hit(top)] if next_n is None else [Hit(top), Overlap(next_n)],
            columns=columns,
            seed=seed,
        )
    else:
        report = replay_store(
            str(store),
            policies or ("adaptive", "paper", "static"),
            catalog=items or catalog,
            top=top,
        )
    if folder:
        report.write(folder)
    print_rows(report.rows, as_json=as_json)


def _refuse(names: tuple[str, ...], replayed: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in names and source is ParameterSource.COMMANDLINE:
            raise AdvisorError(f"{option.opts[0]} does not apply to {replayed}. Leave it out.")
