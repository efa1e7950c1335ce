"""`advisor store`: move a store."""

import json

import click

from advisor.frontends.options import json_option

_TABLE_LABELS = {
    "conversations": "conversations",
    "turns": "turns",
    "choices": "choices",
    "added": "added catalogs",
}


@click.group("store")
def store_group() -> None:
    """Move conversations, profiles and added catalogs between SQLite and PostgreSQL."""


@store_group.command()
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
@json_option
def copy(source: str, target: str, as_json: bool) -> None:
    """Copy the store FROM into the empty store TO. Each is a file or a postgresql:// address."""
    from advisor.language.generation.phrases import printable
    from advisor.store import store_name
    from advisor.store.copying import copy_store

    counts = copy_store(source, target)
    told = "; ".join(f"{words}: {counts[table]:,}" for table, words in _TABLE_LABELS.items())
    words = printable(f"Copied {store_name(source)} to {store_name(target)}; {told}.")
    click.echo(json.dumps([counts]) if as_json else words)
