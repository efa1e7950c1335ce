"""The `advisor` command. Each subcommand imports what it needs, so that help is quick."""

from pathlib import Path

import click

from advisor.frontends.options import (
    Commands,
    catalog_option,
    json_option,
    schema_option,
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
@schema_option
@user_option
@click.option("--policy", metavar="NAME", help="A built-in policy, or module:name.")
@store_option
@json_option
def chat(
    catalog: str | None,
    schema: str | None,
    user: str,
    policy: str | None,
    store: Path,
    as_json: bool,
) -> None:
    """Hold one conversation. With --json, read a line and print one reply a line."""
    from advisor.engine import DEFAULT_POLICY, Advisor
    from advisor.frontends.catalogs import open_catalog
    from advisor.frontends.chat import run_chat

    advisor = Advisor(open_catalog(catalog, schema), policy=policy or DEFAULT_POLICY, store=store)
    run_chat(advisor, user, as_json=as_json)


main.add_command(profile)
