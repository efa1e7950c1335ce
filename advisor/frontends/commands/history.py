"""`advisor history`: bring in choices that were made elsewhere."""

import json
import math
from pathlib import Path

import click

from advisor.frontends.options import (
    catalog_option,
    headers_by_role,
    json_option,
    name_option,
    schema_option,
    store_option,
)


def _finite(context: click.Context, option: click.Parameter, number: float | None) -> float | None:
    if number is not None and not math.isfinite(number):
        raise click.BadParameter("give a rating, such as 3.5")
    return number


@click.group()
def history() -> None:
    """Learn from past orders or ratings."""


@history.command("import")
@click.argument("file", type=Path)
@catalog_option
@schema_option
@name_option
@click.option(
    "--column",
    "headers",
    multiple=True,
    callback=headers_by_role,
    metavar="ROLE=HEADER",
    help="Say which column is the user, item, rating, time, and so on. "
    "With no HEADER, no column has that role.",
)
@click.option(
    "--good",
    type=float,
    callback=_finite,
    metavar="NUMBER",
    help="The lowest rating that counts as a choice.  [default: 4 of 5, 8 of 10]",
)
@click.option(
    "--day-first/--month-first",
    default=None,
    help="How to read 01/02/2024.  [default: as the other dates show]",
)
@store_option
@json_option
def import_(
    file: Path,
    catalog: str | None,
    schema: str | None,
    name: str | None,
    headers: dict[str, str],
    good: float | None,
    day_first: bool | None,
    store: str,
    as_json: bool,
) -> None:
    """Import the choices in a table of orders or ratings, skipping those imported before."""
    from advisor.frontends.catalogs import open_catalog
    from advisor.frontends.commands.import_report import build_report, report_words
    from advisor.personalization.importing import read_choices
    from advisor.store import open_store

    found = open_catalog(catalog, store, schema=schema, name=name)
    read = read_choices(file, found, headers=headers, good=good, day_first=day_first)
    kept = open_store(store)
    kept.enrol(found)
    report = build_report(read, found.name, kept.merge_choices(found, read.choices))
    click.echo(json.dumps(report, indent=2) if as_json else report_words(report))
