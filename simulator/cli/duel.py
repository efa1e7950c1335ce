"""The `advisor-sim duel` commands, which run and report an on-line paired comparison."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from advisor.frontends import options as shared
from advisor.frontends.tables import print_rows
from simulator.cli.options import (
    choose_model,
    out_option,
    refuse_options,
    run_and_report,
    seed_option,
    user_options,
)

if TYPE_CHECKING:
    from simulator.duel import Duel
    from simulator.reports import Report

_LEAD = "A side wins a user by getting this many rounds ahead."
_DUEL_OPTIONS = ("first", "second", "presentation", "policy", "top", "seed", "model")
_presentation = click.option(
    "--presentation",
    type=click.Choice(["conversations", "merged", "contrasting", "cascading"]),
    help="The sides take turns at whole conversations, share one interleaved list (merged), "
    "show a set each (contrasting), or take turns at lists (cascading).  "
    "[default: conversations for two policies, else merged]",
)


def _parse_weights(
    context: click.Context, option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, float]:
    try:
        return {action: float(weight) for action, weight in (pair.split("=") for pair in pairs)}
    except ValueError:
        raise click.BadParameter("write it as ACTION=NUMBER, such as ask_detail=0.5") from None


_weights = click.option(
    "--weight",
    "weights",
    multiple=True,
    callback=_parse_weights,
    metavar="ACTION=X",
    help="What an action on a listed item earns its side. Repeat it for more.",
)


_duel_options = shared.combine_options(
    click.argument("first"),
    click.argument("second"),
    _presentation,
    click.option(
        "--policy",
        default="adaptive",
        metavar="NAME",
        show_default=True,
        help="The policy that asks the questions, where the sides only rank.",
    ),
    click.option("--top", default=4, metavar="N", show_default=True, help="The length of a list."),
    seed_option,
)


@click.group()
def duel() -> None:
    """Compare two policies or rankers on the same users, at the same time.

    The two are the duel's sides. A round is one list of items that both fill, or one conversation
    with each.
    """


@duel.command()
@_duel_options
@shared.catalog_option
@shared.schema_option
@click.option("--users", default=100, metavar="N", show_default=True, help="How many users.")
@click.option(
    "--conversations", default=10, metavar="C", show_default=True, help="How many each user has."
)
@user_options
@_weights
@click.option("--lead", type=int, metavar="N", help=f"{_LEAD}  [default: √(C/2), rounded down]")
@click.option("--store", metavar="FILE", help="Keep the conversations in this new file.")
@out_option
@shared.json_option
def simulate(
    catalog: str | None, schema: str | None, out: Path | None, as_json: bool, **options: Any
) -> None:
    """Run a duel of FIRST and SECOND with simulated users."""
    from advisor.frontends.catalogs import open_catalog
    from simulator.duel import simulate_duel

    items = open_catalog(catalog, schema=schema)
    _refuse_list_options(options)
    options["model"] = choose_model(options, text=options["text"])
    given = {name: value for name, value in options.items() if value is not None}
    _show(run_and_report(lambda: simulate_duel(catalog=items, **given), out), as_json)


@duel.command()
@_duel_options
@shared.chat_catalog_options
@shared.model_option
@shared.user_option
@shared.store_option
@shared.json_option
def chat(user: str, as_json: bool, **options: Any) -> None:
    """Chat in the terminal as part of a duel of FIRST and SECOND.

    The user is not told which side is which.
    """
    from advisor.frontends.chat import open_channel, run_chat

    host = _open_duel(**options)
    channel = open_channel(host.catalog, as_json=as_json)
    run_chat(host, user, channel, host.rate if host.presentation == "conversations" else None)


@duel.command()
@_duel_options
@shared.chat_catalog_options
@shared.model_option
@shared.store_option
@shared.listening_options
@shared.json_option
def serve(
    catalog: str | None,
    schema: str | None,
    name: str | None,
    near: shared.Point | None,
    store: str,
    **options: Any,
) -> None:
    """Serve the web chat as a duel of FIRST and SECOND.

    Users are not told which side is which.
    """
    from advisor.frontends.web import BackendSettings, run_server
    from simulator.duel import Duel

    settings = {key: options.pop(key) for key in _DUEL_OPTIONS}
    is_rated = _compares_conversations(settings)
    _refuse_list_options(settings)
    service = BackendSettings(
        partial(Duel, **settings), catalog, schema, name, near, store, is_rated
    )
    run_server(service, **options)


@duel.command()
@click.argument("sides", nargs=-1, metavar="[FIRST SECOND]")
@click.option("--presentation", metavar="P", help="Only a duel with this presentation.")
@click.option("--catalog", metavar="FILE|NAME", help="Only a duel about this catalog.")
@_weights
@click.option("--lead", default=1, metavar="N", show_default=True, help=_LEAD)
@shared.store_option
@out_option
@shared.json_option
def report(catalog: str | None, out: Path | None, as_json: bool, **options: Any) -> None:
    """Show the results so far of a duel in the store.

    By default, it is the one played last. With --out, its curve is plotted too.
    """
    from advisor.catalog.catalog import default_catalog_name
    from simulator.duel import report_duel

    name = default_catalog_name(Path(catalog)) if catalog and Path(catalog).is_file() else catalog
    _show(run_and_report(lambda: report_duel(catalog=name, **options), out), as_json)


def _open_duel(
    catalog: str | None,
    schema: str | None,
    name: str | None,
    near: shared.Point | None,
    store: str,
    **options: Any,
) -> "Duel":
    from advisor.frontends.catalogs import open_catalog
    from simulator.duel import Duel

    _refuse_list_options(options)
    found = open_catalog(catalog, store, schema=schema, name=name, near=near)
    return Duel(found, store=store, **options)


def _compares_conversations(options: dict[str, Any]) -> bool:
    from simulator.duel.duel import choose_presentation
    from simulator.duel.log import CONVERSATIONS

    sides = options["first"], options["second"]
    return choose_presentation(sides, options["presentation"]) == CONVERSATIONS


def _refuse_list_options(options: dict[str, Any]) -> None:
    if _compares_conversations(options):
        refuse_options(("policy", "top", "weights"), "a duel of whole conversations")


def _show(report: "Report", as_json: bool) -> None:
    if as_json:
        print_rows(report.rows, as_json=True)
        return
    (row,) = report.rows
    print_rows(
        [
            {"for": row["first"], "users": row["wins"], "rounds": row["rounds_won"]},
            {"for": row["second"], "users": row["losses"], "rounds": row["rounds_lost"]},
            {"for": "neither", "users": row["ties"], "rounds": row["rounds_tied"]},
        ]
    )
    verdict = "the winner is {winner}." if row["winner"] else "there is no winner yet."
    share = "Of users with a preference, {low:.0%} to {high:.0%} prefer {first}."
    click.echo(f"With a lead of {{lead}}, {verdict} {share}".format_map(row))
    if row["erased"]:
        click.echo(f"Erasures: {row['erased']}. The rounds of erased users are not counted.")
