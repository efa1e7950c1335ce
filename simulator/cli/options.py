"""Options and output that several commands share."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from advisor.errors import AdvisorError
from advisor.frontends.options import Decorator, combine_options, headers_by_role, model_option
from advisor.frontends.tables import print_rows

if TYPE_CHECKING:
    from advisor.catalog import Catalog
    from simulator.reports import Report


def run_and_report(work: Callable[[], "Report"], out: Path | None) -> "Report":
    """Run `work`, write its report to the folder `out` if there is one, and print its notes.

    The folder is made first, so that a bad one fails before a long run.
    """
    from advisor.language.generation.phrases import printable
    from simulator.reports.report import make_folder

    folder = out and make_folder(out)
    report = work()
    if folder:
        report.write(folder)
    for note in report.notes:
        click.echo(printable(note), err=True)
    return report


def print_table(report: "Report", table: str | None, *, as_json: bool) -> None:
    """Print one table of a report, by default the summary.

    In JSON the notes go in the first row, so that the output stays a list of rows.
    """
    rows = list(report.tables[table or "summary"])
    if as_json and rows and report.notes:
        rows[0] = {**rows[0], "notes": list(report.notes)}
    print_rows(rows, as_json=as_json)


def print_comparison(report: "Report", table: str | None, *, as_json: bool) -> None:
    """Print one table as `print_table` does, or by default the summary and the differences."""
    print_table(report, table, as_json=as_json)
    if not table and not as_json and report.tables["differences"]:
        print_rows(report.tables["differences"], title="\nPaired differences")


def load_catalog(given: str | None, schema: str | None) -> "Catalog | None":
    """Open the catalog of --catalog, or return None if none was given."""
    from advisor.frontends.catalogs import open_catalog

    if schema and not given:
        raise AdvisorError("--schema describes a catalog. Give --catalog too.")
    return open_catalog(given, schema=schema) if given else None


def refuse_options(names: Collection[str], where: str) -> None:
    """Raise if any of the named options was typed, since they do not apply to `where`."""
    context = click.get_current_context()
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if option.name in names and source is ParameterSource.COMMANDLINE:
            raise AdvisorError(f"{option.opts[0]} does not apply to {where}. Leave it out.")


def choose_model(given: dict[str, Any], *, text: bool) -> str | None:
    """Return the language model for simulated users who type `text`, and otherwise None.

    Without text, a typed --model is an error. ADVISOR_MODEL is not, as it may be set for the chat.
    """
    if not text:
        refuse_options(["model"], "users who send moves, as they do without --text")
    return given["model"] if text else None


def table_option(*names: str) -> Decorator:
    """Make the --table option, which chooses among the tables with these names."""
    return click.option(
        "--table",
        type=click.Choice(names),
        metavar="NAME",
        help=f"Print only one of: {', '.join(names)}.  [default with --json: summary]",
    )


seed_option = click.option(
    "--seed",
    default=0,
    type=click.IntRange(0),
    metavar="S",
    show_default=True,
    help="Decides all that is random.",
)
top_option = click.option(
    "--top", default=10, metavar="N", show_default=True, help="The length of a list."
)
out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write tables, as CSV and LaTeX, and plots here.",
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
    callback=headers_by_role,
    metavar="ROLE=HEADER",
    help="Say which column is the user, item, and so on.",
)
items_catalog_option = click.option(
    "--catalog",
    metavar="FILE|NAME",
    help='The catalog of the items, which the recommender "advisor" needs.',
)
user_options = combine_options(
    click.option(
        "--user-kind",
        metavar="K",
        help="goal, target, paper, combining, varying, habitual, or module:name.  [default: goal]",
    ),
    click.option(
        "--patience", type=int, metavar="N", help="Replies before a user gives up.  [default: 15]"
    ),
    click.option(
        "--volunteer", type=float, metavar="P", help="Chance of stating each wish unasked."
    ),
    click.option(
        "--mishear",
        type=float,
        metavar="P",
        help="Chance that a wish is misheard as another value.",
    ),
    click.option(
        "--drift",
        type=float,
        metavar="P",
        help="Chance that each taste changes between conversations.",
    ),
    click.option(
        "--text/--moves", default=None, help="Users speak English, or send moves.  [default: moves]"
    ),
    model_option,
)
