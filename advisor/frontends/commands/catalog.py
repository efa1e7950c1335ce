"""`advisor catalog`: see how a table is read, and keep catalogs in the store."""

import re
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from advisor.errors import AdvisorError, unknown_name
from advisor.frontends.options import json_option, name_option, schema_option, store_option
from advisor.frontends.tables import print_rows

if TYPE_CHECKING:
    from advisor.catalog import Catalog


@click.group("catalog")
def catalog_group() -> None:
    """Inspect a table, or keep it in the store."""


@catalog_group.command()
@click.argument("file")
@schema_option
@click.option(
    "--write-schema",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write what was inferred to a new TOML file, to edit and pass back with --schema.",
)
@click.option(
    "--model",
    metavar="NAME",
    help="Ask this language model once what the columns mean. It needs --write-schema.",
)
@store_option
@json_option
def inspect(
    file: str,
    schema: str | None,
    write_schema: Path | None,
    model: str | None,
    store: str,
    as_json: bool,
) -> None:
    """Show the role, kind and meaning of each column of FILE, or of an added catalog."""
    from advisor.catalog.schema.files import write_schema_file
    from advisor.frontends.catalogs import open_catalog
    from advisor.frontends.commands.inspection import print_inspection

    found = open_catalog(file, store, schema=schema)
    if model is not None:
        found = _with_drafted_schema(found, model, schema, write_schema)
    if write_schema:
        write_schema_file(found.contents.schema, write_schema)
    print_inspection(found, as_json=as_json)


@catalog_group.command()
@click.argument("file", required=False)
@click.option("--osm", metavar="PLACE", help="Get a town's restaurants from OpenStreetMap instead.")
@name_option
@schema_option
@click.option(
    "--nominatim",
    metavar="URL",
    envvar="ADVISOR_NOMINATIM_URL",
    help="The Nominatim server that finds the place for --osm.",
)
@click.option(
    "--overpass",
    metavar="URL",
    envvar="ADVISOR_OVERPASS_URL",
    help="The Overpass server that lists the restaurants for --osm.",
)
@store_option
@json_option
def add(
    file: str | None,
    osm: str | None,
    name: str | None,
    schema: str | None,
    store: str,
    as_json: bool,
    **endpoints: str | None,
) -> None:
    """Keep FILE in the store, for `advisor chat --catalog NAME`. Adding again replaces it."""
    from advisor.catalog import Catalog
    from advisor.language.generation.labels import plural
    from advisor.language.generation.phrases import printable
    from advisor.store import open_store

    if file and not osm:
        found = Catalog.load(file, schema=schema, name=name)
    elif osm and not file:
        found = _from_openstreetmap(
            osm, name, schema, {key: url for key, url in endpoints.items() if url}
        )
    else:
        raise AdvisorError(
            'Give either a FILE or --osm PLACE, as in: advisor catalog add --osm "Berkeley"'
        )
    added = open_store(store).added_catalogs
    if schema is None and (old := added.open(found.name)):
        _check_stays_private(old, found)
    added.add(found, replacing=name is not None)
    for note in found.notes:
        click.echo(printable(note), err=True)
    described = found.contents.schema
    if as_json:
        row: dict[str, Any] = {"name": found.name, "items": len(found), "source": found.source}
        print_rows([row | {"credit": described.credit}], as_json=True)
        return
    where = f" in {found.source}" if osm else ""
    lines = [
        f"Added {len(found):,} {plural(described.noun)}{where}.",
        described.credit,
        f"To talk about them: advisor chat --catalog {shlex.quote(found.name)}",
    ]
    click.echo(printable("\n".join(filter(None, lines))))


def _check_stays_private(old: "Catalog", new: "Catalog") -> None:
    """Refuse a new version that would publish a private column, as when --schema is forgotten."""
    from advisor.catalog.schema import HIDDEN, Role

    private = old.contents.schema.with_role(Role.PRIVATE)
    published = [
        f'"{name}"'
        for name, column in new.contents.schema.columns.items()
        if name in private and column.role not in HIDDEN
    ]
    if published:
        raise AdvisorError(
            f"{old.name} keeps {', '.join(published)} private, and this would publish that. "
            "Nothing was changed. Give --schema again, as you did when you last added it."
        )


@catalog_group.command("list")
@store_option
@json_option
def list_(store: str, as_json: bool) -> None:
    """Show the catalogs that were added."""
    from advisor.store import existing_store

    rows = kept.added_catalogs.listing() if (kept := existing_store(store)) else []
    if rows or as_json:
        print_rows(rows, as_json=as_json)
    else:
        click.echo("No catalog was added yet. Add one with: advisor catalog add FILE")


@catalog_group.command()
@click.argument("name")
@store_option
@json_option
def remove(name: str, store: str, as_json: bool) -> None:
    """Remove an added catalog's items. Its profiles stay; `advisor profile forget` erases those."""
    from advisor.store import existing_store

    kept = existing_store(store)
    added = {row["name"]: row for row in (kept.added_catalogs.listing() if kept else ())}
    if not kept or name not in added:
        raise unknown_name("There is no added catalog", name, added)
    kept.added_catalogs.remove(name)
    if as_json:
        print_rows([added[name]], as_json=True)
    else:
        click.echo(f"Removed {name}. Its conversations and profiles are kept.")


def _with_drafted_schema(
    found: "Catalog", model: str, stated: str | None, target: Path | None
) -> "Catalog":
    """Read the catalog again, with the schema that a language model drafts for it."""
    from advisor.catalog import Catalog
    from advisor.catalog.demo import DEMO_FILE
    from advisor.catalog.schema.files import read_overrides, schema_to_dict
    from advisor.language.generation.phrases import printable
    from advisor.language.model.drafting import draft_schema

    # Checked first, since the call may cost money.
    if target is None or target.exists() or not target.parent.is_dir():
        raise AdvisorError("--model drafts a schema. Name a new file for it with --write-schema.")
    if found.indexes is not None:
        raise AdvisorError("An added catalog keeps its schema. Give --model the table's file.")
    draft = draft_schema(found, model, read_overrides(stated))
    for note in draft.notes:
        click.echo(printable(f"Note: {note}"), err=True)
    return Catalog.load(found.source or DEMO_FILE, schema=schema_to_dict(draft.schema))


def _from_openstreetmap(
    place: str, name: str | None, schema: str | None, endpoints: dict[str, Any]
) -> "Catalog":
    from advisor.catalog.catalog import build_catalog
    from advisor.catalog.openstreetmap import fetch_restaurants
    from advisor.catalog.schema.files import read_overrides
    from advisor.catalog.table import table_from_json

    given = read_overrides(schema)
    found, reply = fetch_restaurants(place, **endpoints)
    name = name or "-".join(re.findall(r"\w+", place.lower())) or "places"
    return build_catalog(table_from_json(reply, found), None, given, name, found)
