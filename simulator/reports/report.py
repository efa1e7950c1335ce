"""The result of an evaluation, which can be written to a folder."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from advisor.errors import AdvisorError
from simulator.reports.latex import latex_table
from simulator.reports.plots import Panel, draw

Row = dict[str, Any]
TableRows = Sequence[Mapping[str, Any]]


@dataclass(frozen=True, repr=False)
class Report:
    """The result of an evaluation: its tables, plots and notes.

    Attributes:
        tables: Lists of flat dicts, by name. The first is the main one.
        plots: The panels of each plot, by name.
        texts: Other files to write, by file name.
        notes: Messages on what was left out or estimated.
    """

    tables: Mapping[str, TableRows]
    plots: Mapping[str, Sequence[Panel]] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()

    @property
    def rows(self) -> TableRows:
        """The rows of the main table."""
        return next(iter(self.tables.values()))

    def write(self, folder: str | PathLike[str]) -> None:
        """Save each table as CSV and LaTeX, each plot as PNG and PDF, and the texts and notes.

        Args:
            folder: Where to write them. It is made if need be, and files in it are replaced.

        Raises:
            AdvisorError: If the folder cannot be written to.
        """
        folder = make_folder(folder)
        try:
            for name, rows in self.tables.items():
                _write_csv(folder / f"{name}.csv", rows)
            latex = {f"{name}.tex": latex_table(rows) for name, rows in self.tables.items()}
            notes = {"notes.txt": "\n".join([*self.notes, ""])} if self.notes else {}
            for name, text in {**latex, **self.texts, **notes}.items():
                (folder / name).write_text(text, encoding="utf-8", newline="\n")
            for name, panels in self.plots.items():
                draw(panels, folder / f"{name}.png")
        except OSError as error:
            raise _write_error(folder, error) from error

    def __repr__(self) -> str:
        return f"<Report: {', '.join(self.tables)}>"


def make_folder(folder: str | PathLike[str]) -> Path:
    """Make a folder and its parents, or raise an AdvisorError."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _write_error(Path(folder), error) from error
    return Path(folder)


def _write_error(folder: Path, error: OSError) -> AdvisorError:
    return AdvisorError(f"Cannot write to {folder}: {error.strerror}. Choose another folder.")


def _write_csv(path: Path, rows: TableRows) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerows(list(row) for row in rows[:1])
        writer.writerows(map(_escape_formula, row.values()) for row in rows)


def _escape_formula(cell: object) -> object:
    """Put a quote before a text that starts like a formula, which a spreadsheet would run."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
