"""The `advisor` command. Each subcommand imports what it needs, so that help is quick."""

from pathlib import Path

import click

from advisor.frontends.options import (
    Commands,
    catalog_option,
    json_option,
    store_option,
    user_option,
)
from advisor.frontends.profile_commands import profile


@click.group(cls=Commands)
@click.version_option(package_name="adaptive-advisor")
def main() -> None:
    """Find something in a table by talking about it."""


@main.command()
@catalog_option
@user_option
@click.option(
    "--policy",
    default="paper",
    show_default=True,
    metavar="NAME",
    help="A built-in policy, or module:name.",
)
@store_option
@json_option
def chat(catalog: str | None, user: str, policy: str, store: Path, as_json: bool) -> None:
    """Hold one conversation. With --json, read a line and print one reply a line."""
    from advisor.engine import Advisor
    from advisor.frontends.catalogs import open_catalog
    from advisor.frontends.chat import run_chat

    run_chat(Advisor(open_catalog(catalog), policy=policy, store=store), user, as_json=as_json)


main.add_command(profile)
