"""The report of `advisor catalog inspect`."""

from dataclasses import asdict

import click

from advisor.catalog import Catalog, NumberColumn
from advisor.catalog.schema import ColumnSchema
from advisor.frontends.tables import Row, print_rows
from advisor.language.generation.labels import plural
from advisor.language.generation.phrases import printable, value_words

EXAMPLES = 4


def print_inspection(found: Catalog, *, as_json: bool) -> None:
    """Print a row for each column, and then the notes; with JSON, those go to standard error."""
    schema, encoding = found.contents.schema, found.contents.encoding
    rows: list[Row] = [
        {
            "column": name,
            "role": str(column.role),
            "kind": column.kind and str(column.kind),
            **(_fields(column) if as_json else {"meaning": _meaning_words(column)}),
            "values": _summary(found, name),
        }
        for name, column in schema.columns.items()
    ]
    title = f"{len(found):,} {plural(schema.noun)}"
    if encoding:
        title += f", read as {encoding}"
    print_rows(rows, as_json=as_json, title=title)
    for note in found.notes:
        click.echo(printable(f"Note: {note}"), err=as_json)


def _fields(column: ColumnSchema) -> Row:
    return {"label": column.label, "unit": column.unit, "maker": column.maker} | asdict(
        column.meaning
    )


def _meaning_words(column: ColumnSchema) -> str:
    """Return a column's meaning in words, such as "price: money in €, main, less is better"."""
    meaning = column.meaning
    measure = " in ".join(filter(None, [meaning.measure, column.unit.strip("%")]))
    about = [measure] if meaning.topic == meaning.measure else [meaning.topic, measure]
    parts = (
        ": ".join(filter(None, about)),
        meaning.main and "main",
        meaning.better and f"{meaning.better} is better",
        meaning.limit and f"a {meaning.limit}imum",
        meaning.pair and f"paired with {meaning.pair}",
        meaning.minor and "minor",
        column.maker and f"after {column.maker}",
    )
    return ", ".join(part for part in parts if part)


def _summary(found: Catalog, name: str) -> str:
    """Return a number column's range, an ordered one's scale, or else the commonest values."""
    column = found.columns.get(name)
    if column is None or not column.size or column.is_situational:
        return ""
    if isinstance(column, NumberColumn):
        return " to ".join(
            value_words(end, column.attribute) for end in column.distinct[[0, -1]].tolist()
        )
    if column.attribute.ranks and column.size <= 2 * EXAMPLES:
        return " < ".join(column.attribute.values)
    commonest = column.commonest_codes(EXAMPLES)
    more = f" and {column.size - EXAMPLES:,} more" if column.size > EXAMPLES else ""
    return ", ".join(column.attribute.values[code] for code in commonest) + more
