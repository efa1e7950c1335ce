"""`advisor profile`: see, take and erase what is kept about a user."""

import json
import sys

import click

from advisor.frontends.options import is_terminal, json_option, store_option, user_option

_catalog_option = click.option(
    "--catalog", metavar="FILE|NAME", help="Only this catalog.  [default: all]"
)


@click.group()
def profile() -> None:
    """See, export or erase what is kept about you."""


@profile.command()
@_catalog_option
@user_option
@store_option
@json_option
def show(catalog: str | None, user: str, store: str, as_json: bool) -> None:
    """Show what has been learned about you."""
    from advisor.frontends.commands.personal_data import PersonalData

    data = PersonalData(store, user, catalog)
    click.echo(json.dumps(data.rows(), indent=2) if as_json else data.in_words())


@profile.command()
@_catalog_option
@user_option
@store_option
@json_option
def export(catalog: str | None, user: str, store: str, as_json: bool) -> None:
    """Print every conversation and imported choice, and what was learned, as JSON."""
    from advisor.frontends.commands.personal_data import PersonalData

    click.echo(json.dumps(PersonalData(store, user, catalog).export(), indent=2))


@profile.command()
@_catalog_option
@user_option
@store_option
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
def forget(catalog: str | None, user: str, store: str, yes: bool, as_json: bool) -> None:
    """Erase your conversations and imported choices, and all that was learned from them."""
    from advisor.frontends.commands.personal_data import PersonalData

    data = PersonalData(store, user, catalog)
    if data.catalogs and not yes and is_terminal(sys.stdin):
        click.confirm(
            f"Erase all that is kept about {user} for {', '.join(data.catalogs)}?",
            abort=True,
            err=True,
        )
    rows = data.forget()
    lines = [
        f"Erased {user} from {row['catalog']}; conversations: {row['conversations']}"
        + (f"; imported choices: {row['imported']}." if "imported" in row else ".")
        for row in rows
    ]
    click.echo(json.dumps(rows, indent=2) if as_json else "\n".join(lines) or data.in_words())
