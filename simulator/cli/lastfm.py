"""The `advisor-sim lastfm` command, which runs the LastFM* benchmark."""

from pathlib import Path

import click

from advisor.frontends.options import json_option
from simulator.cli.options import out_option, print_table, run_and_report, seed_option, table_option


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--policy",
    "policies",
    multiple=True,
    metavar="NAME",
    help='Repeat it to compare.  [default: halving, with and without a "no" removing items]',
)
@click.option(
    "--split",
    type=click.Choice(["test", "valid"]),
    default="test",
    show_default=True,
    help="The pairs to draw from. Choose settings on valid.",
)
@click.option(
    "--pairs",
    default=4000,
    metavar="N",
    show_default=True,
    help="How many pairs of a user and an artist to draw.",
)
@seed_option
@out_option
@table_option("summary", "by_turn", "by_pair")
@json_option
def lastfm(
    folder: Path,
    policies: tuple[str, ...],
    split: str,
    pairs: int,
    seed: int,
    out: Path | None,
    table: str | None,
    as_json: bool,
) -> None:
    """Run the LastFM* benchmark of the SCPR and UNICORN papers.

    FOLDER holds the data: artists.csv, test.csv and valid.csv.
    """
    from simulator.experiments.lastfm import DEFAULT_POLICIES, reproduce_lastfm

    report = run_and_report(
        lambda: reproduce_lastfm(
            folder, policies=policies or DEFAULT_POLICIES, split=split, pairs=pairs, seed=seed
        ),
        out,
    )
    print_table(report, table, as_json=as_json)
