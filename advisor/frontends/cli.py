"""The `advisor` command. Each subcommand imports what it needs, so that help is quick."""

from pathlib import Path
from typing import Any

import click

from advisor.frontends import catalog_commands
from advisor.frontends.options import (
    Commands,
    allow_host_option,
    catalog_option,
    host_option,
    json_option,
    name_option,
    policy_option,
    port_option,
    schema_option,
    store_option,
    user_option,
)
from advisor.frontends.profile_commands import profile


def _point(
    context: click.Context, option: click.Parameter, text: str | None
) -> tuple[float, float] | None:
    if text is None:
        return None
    try:
        latitude, longitude = map(float, text.split(","))
    except ValueError:
        raise click.BadParameter("give two numbers in degrees, such as 37.87,-122.27") from None
    return latitude, longitude


@click.group(cls=Commands, commands=[catalog_commands.catalog, profile])
@click.version_option(package_name="adaptive-advisor")
def main() -> None:
    """Find something in a table by talking about it."""


@main.command()
@catalog_option
@schema_option
@name_option
@click.option(
    "--near", metavar="LAT,LON", callback=_point, help="Add each item's distance from here."
)
@user_option
@policy_option
@store_option
@json_option
def chat(
    catalog: str | None,
    schema: str | None,
    name: str | None,
    near: tuple[float, float] | None,
    user: str,
    policy: str,
    store: Path,
    as_json: bool,
) -> None:
    """Hold one conversation. With --json, read a line and print one reply a line."""
    from advisor.engine import Advisor
    from advisor.frontends.catalogs import open_catalog
    from advisor.frontends.chat import open_channel, run_chat

    found = open_catalog(catalog, store, schema=schema, name=name)
    advisor = Advisor(found.near(*near) if near else found, policy=policy, store=store)
    run_chat(advisor, user, open_channel(advisor.catalog, as_json=as_json))


@main.command()
@catalog_option
@schema_option
@name_option
@policy_option
@store_option
@host_option
@port_option
@allow_host_option
@json_option
def serve(
    catalog: str | None,
    schema: str | None,
    name: str | None,
    policy: str,
    store: Path,
    **listening: Any,
) -> None:
    """Serve the web chat and its JSON API."""
    from advisor.engine import Advisor
    from advisor.frontends.catalogs import open_catalog
    from advisor.frontends.web import run_server

    found = open_catalog(catalog, store, schema=schema, name=name)
    run_server(Advisor(found, policy=policy, store=store), **listening)
