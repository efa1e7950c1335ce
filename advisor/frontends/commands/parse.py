"""`advisor parse`: how the built-in interpreter reads a line."""

import json
import time
from collections.abc import Iterator
from typing import Any

import click

from advisor.errors import AdvisorError, unknown_name
from advisor.frontends.options import Point, chat_catalog_options, json_option, store_option
from advisor.frontends.tables import Row, print_rows


@click.command()
@click.argument("line")
@chat_catalog_options
@click.option("--asked", metavar="COLUMN", help="Read LINE as the answer to a question on COLUMN.")
@store_option
@json_option
def parse(
    line: str,
    catalog: str | None,
    schema: str | None,
    name: str | None,
    near: Point | None,
    asked: str | None,
    store: str,
    as_json: bool,
) -> None:
    """Show how LINE is understood.

    For each span of words, this lists its readings with their evidence, and marks the one that
    won. The moves that result come last.
    """
    from advisor.frontends.catalogs import open_catalog
    from advisor.language import DefaultInterpreter
    from advisor.language.understanding.interpreter import LONGEST_LINE, context_for, why_unreadable
    from advisor.moves import AttemptConstrain

    if why_unreadable(line):
        raise AdvisorError(f"Give a line of 1 to {LONGEST_LINE:,} characters.")
    found = open_catalog(catalog, store, schema=schema, name=name, near=near)
    if asked is not None and asked not in found.columns:
        raise unknown_name(f"{found.name} has no attribute", asked, found.columns)
    context = context_for(found, AttemptConstrain(asked) if asked else None, time.time())
    trace = DefaultInterpreter(found).trace(line, context).to_dict()
    if as_json:
        click.echo(json.dumps(trace, indent=2))
        return
    moves = [
        made | {"move": json.dumps(made["move"], ensure_ascii=False)} for made in trace["moves"]
    ]
    tables = trace["segments"], list(_reading_rows(trace["spans"])), trace["scope"], moves
    for number, rows in enumerate(filter(None, tables)):
        if number:
            click.echo()
        print_rows(rows)


def _reading_rows(spans: list[dict[str, Any]]) -> Iterator[Row]:
    for span in spans:
        if not any(reading["chosen"] for reading in span["readings"]):
            fate = "searched for" if span["searched"] else "small talk"
            yield {"won": "*", "span": span["words"], "reading": fate, "score": "", "evidence": ""}
        for reading in span["readings"]:
            weights = reading["evidence"].items()
            yield {
                "won": "*" if reading["chosen"] else "",
                "span": reading["words"],
                "reading": reading["sense"],
                "score": f"{reading['score']:.2f}",
                "evidence": ", ".join(f"{name} {weight:+g}" for name, weight in weights),
            }
