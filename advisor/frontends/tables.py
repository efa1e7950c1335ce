"""Printing a command's table, for people or as JSON."""

import json
from collections.abc import Mapping, Sequence

import click

from advisor.characters import printable_line

Row = Mapping[str, str | int | float | None]


def print_rows(rows: Sequence[Row], *, as_json: bool = False, title: str = "") -> None:
    """Print rows as an aligned table under an optional title, or as a JSON list."""
    if as_json:
        click.echo(json.dumps(rows, indent=2, allow_nan=False))
        return
    if not rows:
        click.echo("The table has no rows.", err=True)
        return
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style="bold")
    names = list(dict.fromkeys(name for row in rows for name in row))
    for name in names:
        is_text = any(isinstance(row.get(name), str) for row in rows)
        table.add_column(Text(name), justify="left" if is_text else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_cell(row.get(name))) for name in names))
    console = Console()
    if not console.is_terminal:  # a file or a pipe has no width to fold to
        console.width = 10_000
    with console.capture() as captured:
        console.print(table)
    lines = [line.rstrip() for line in captured.get().splitlines()]
    click.echo("\n".join([title, *lines] if title else lines))


def _cell(value: str | float | None) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else printable_line(str(value))
