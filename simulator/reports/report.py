"""A method's result, and writing it to a folder."""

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
    """`tables` are lists of flat dicts by name; the first is the main one, which `rows` gives.

    `notes` say what was left out or estimated.
    """

    tables: Mapping[str, TableRows]
    plots: Mapping[str, Sequence[Panel]] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()

    @property
    def rows(self) -> TableRows:
        return next(iter(self.tables.values()))

    def write(self, folder: str | PathLike[str]) -> None:
        """Each table as CSV and LaTeX, each plot as PNG and PDF, and each text under its name."""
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
    """A spreadsheet would run a text that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
