"""What `advisor catalog inspect` prints."""

from dataclasses import asdict

import click

from advisor.catalog import Catalog, NumberColumn
from advisor.catalog.schema import ColumnSchema
from advisor.frontends.tables import Row, print_rows
from advisor.language.generation.labels import plural
from advisor.language.generation.phrases import printable, value_words

EXAMPLES = 4


def print_inspection(found: Catalog, *, as_json: bool) -> None:
    """A row for each column, and then the notes. Beside JSON, those go to standard error."""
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
    title = f"{len(found):,} {plural(schema.noun)}" + f", read as {encoding}" * bool(encoding)
    print_rows(rows, as_json=as_json, title=title)
    for note in found.notes:
        click.echo(printable(f"Note: {note}"), err=as_json)


def _fields(column: ColumnSchema) -> Row:
    return {"label": column.label, "unit": column.unit, "maker": column.maker} | asdict(
        column.meaning
    )


def _meaning_words(column: ColumnSchema) -> str:
    """Such as "price: money in €, main, less is better"."""
    meaning = column.meaning
    measure = " in ".join(filter(None, [meaning.measure, column.unit.strip("%")]))
    about = [meaning.topic] * (meaning.topic != meaning.measure) + [measure]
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
    """A number's range, or the commonest values; an ordered column's run from low to high."""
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
