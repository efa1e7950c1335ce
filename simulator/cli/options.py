"""Options that several commands share."""

from pathlib import Path

import click


def _columns(
    context: click.Context, option: click.Parameter, pairs: tuple[str, ...]
) -> dict[str, str]:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write it as ROLE=HEADER, such as user=customer_no")
    return dict(pair.split("=", 1) for pair in pairs)


seed_option = click.option(
    "--seed",
    default=0,
    type=click.IntRange(0),
    metavar="S",
    show_default=True,
    help="Decides all that is random.",
)
out_option = click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), help="Write tables and plots here."
)
recommender_option = click.option(
    "--recommender",
    "recommenders",
    multiple=True,
    metavar="NAME",
    help="Built in, or module:name. Repeat it to compare.",
)
column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_columns,
    metavar="ROLE=HEADER",
    help="Say which column is the user, item, and so on.",
)
