"""The `advisor-sim paper` and `advisor-sim run` commands, which use simulated users."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from advisor.frontends.options import catalog_option, json_option, schema_option
from advisor.frontends.tables import print_rows
from simulator.cli.options import (
    choose_model,
    column_option,
    out_option,
    print_comparison,
    refuse_options,
    run_and_report,
    seed_option,
    table_option,
    user_options,
)

_LABELLED = re.compile(r"([^=(]+)=(.+)", re.DOTALL)  # a setting's "=" comes after a bracket
_jobs = click.option(
    "--jobs",
    default=1,
    metavar="J",
    show_default=True,
    help="How many processes; -1 for every core.",
)
_cluster = click.option(
    "--cluster", metavar="ADDRESS", help="Run on this Dask scheduler's workers."
)


@click.command()
@click.option("--users", default=200, metavar="N", show_default=True, help="How many users.")
@seed_option
@_jobs
@_cluster
@out_option
@json_option
def paper(
    users: int, seed: int, jobs: int, cluster: str | None, out: Path | None, as_json: bool
) -> None:
    """Reproduce Figure 1 of the Adaptive Place Advisor paper.

    It shows how the ranking loss of a learned profile falls over ten conversations.
    """
    from simulator.experiments import reproduce_paper

    report = run_and_report(
        lambda: reproduce_paper(users=users, seed=seed, jobs=jobs, cluster=cluster), out
    )
    print_rows(report.rows, as_json=as_json)


@click.command()
@catalog_option
@schema_option
@click.option(
    "--attributes", metavar="A,B,…", help="The columns to ask about.  [default: inferred]"
)
@click.option(
    "--policy",
    "policies",
    multiple=True,
    metavar="NAME",
    help="Built in, or module:name; LABEL=NAME labels it. Repeat it to compare.",
)
@click.option("--ranker", metavar="MODULE:NAME", help="Orders the matches, for every policy.")
@user_options
@click.option("--targets", metavar="FILE", help="Real users: each row is a user and a wanted item.")
@click.option("--history", metavar="FILE", help="The items that real users chose before.")
@column_option
@click.option(
    "--accept",
    type=click.Choice(["target", "any"]),
    help="A real user takes only the target, or any of theirs that fits.  [default: target]",
)
@click.option(
    "--users", type=int, metavar="N", help="How many users.  [default: 100; with --targets, all]"
)
@click.option(
    "--conversations",
    type=int,
    metavar="C",
    help="How many each user has.  [default: 20; with --targets, all]",
)
@click.option("--seed", type=int, metavar="S", help="Decides all that is random.  [default: 0]")
@click.option(
    "--first-user", type=int, metavar="U", help="The number of the first user.  [default: 0]"
)
@click.option(
    "--warm-up",
    type=int,
    metavar="N",
    help="How many other users a policy learns from first.  [default: 30]",
)
@click.option(
    "--config",
    type=click.Path(dir_okay=False),
    help="Settings that --out wrote; other options override them.",
)
@_jobs
@_cluster
@out_option
@table_option("summary", "differences", "by_conversation", "by_user")
@json_option
def run(
    config: str | None,
    jobs: int,
    cluster: str | None,
    out: Path | None,
    table: str | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Compare policies on the same simulated users, with 95% intervals."""
    from simulator.experiments import Experiment, compare_policies

    if given["attributes"]:
        given["attributes"] = [name.strip() for name in given["attributes"].split(",")]
    given["policies"] = _with_labels(given["policies"])
    if given["targets"]:
        refuse_options(["user_kind"], "the real users of --targets")
    default = Experiment.on_targets(given["targets"]) if given["targets"] else Experiment()
    base = Experiment.from_toml(config) if config else default
    given["model"] = choose_model(given, text=base.text if given["text"] is None else given["text"])
    experiment = replace(
        base, **{name: value for name, value in given.items() if value not in (None, (), {})}
    )
    report = run_and_report(lambda: compare_policies(experiment, jobs=jobs, cluster=cluster), out)
    print_comparison(report, table, as_json=as_json)


def _with_labels(policies: tuple[str, ...]) -> tuple[str, ...] | dict[str, str]:
    """Return the policies by label, if any is given as LABEL=NAME."""
    if not any(map(_LABELLED.fullmatch, policies)):
        return policies
    pairs = [(m[1], m[2]) if (m := _LABELLED.fullmatch(p)) else (p, p) for p in policies]
    if len(dict(pairs)) < len(pairs):
        raise click.UsageError("Two policies have the same label. Give each its own.")
    return dict(pairs)
