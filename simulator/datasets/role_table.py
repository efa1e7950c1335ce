"""A table whose columns are looked up by their role: user, item, rating and so on."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from advisor.catalog.logs.headers import is_sequence, without_recbole_type
from advisor.catalog.logs.time_columns import UnreadTimeError, read_time_column
from advisor.catalog.quantities.amounts import read_amounts
from advisor.catalog.table import Cells, read_table
from advisor.catalog.table.values import first_rounded
from advisor.errors import AdvisorError, unknown_name
from simulator.arrays import Floats
from simulator.datasets.headers import usual_headers
from simulator.datasets.ids import RawColumn, as_cells, is_numbered

# A file, or columns by header, as in a dict or a DataFrame.
TableSource: TypeAlias = str | PathLike[str] | Mapping[str, Any]

_POSITIONAL = " (by its place)"  # tells the names lent to a file without a header from a file's own
_DEFAULT_CURE = "Mend or remove that row."
_SAMPLE = 200  # distinct texts, or rows of an array


class RoleTable:
    """A file or a dict of columns, with the header found for each role.

    Args:
        data: A file, a DataFrame, or a dict of columns by header.
        roles: The roles to look for. Each is found by its usual headers, unless it is `given`.
        given: Headers by role, as the caller named them.
        headerless: The roles of the columns, in order, if the file has no header.
        shared: Roles whose given header may be meant for another table, and so may be missing.
    """

    def __init__(
        self,
        data: TableSource,
        roles: Sequence[str],
        given: Mapping[str, str] | None = None,
        *,
        headerless: Sequence[str] = (),
        shared: Sequence[str] = (),
    ) -> None:
        self._columns: Mapping[str, RawColumn]
        if isinstance(data, str | PathLike):
            table = read_table(Path(data), headerless=[name + _POSITIONAL for name in headerless])
            self.name, self._place_of = table.name, table.place_of
            self._columns = {h.removesuffix(_POSITIONAL): c for h, c in table.columns.items()}
            self.has_header = self._columns.keys() == table.columns.keys()
            if not self.has_header:  # a separator at the end of each line makes no column
                self._columns = {h: c for h, c in self._columns.items() if any(as_cells(c).texts)}
        else:
            self.name, self._columns = "The table", _as_arrays(data)
            self.has_header = True
            self._place_of = lambda row: f"row {row + 1}"
        whole = {spelling(h): h for spelling in (without_recbole_type, str) for h in self._columns}
        self.named = {
            role: whole.get(header, header)
            for role, header in (given or {}).items()
            if role not in shared or header in whole
        }
        self.headers = self._assign_roles(roles, self.named)

    def __contains__(self, role: str) -> bool:
        return role in self.headers

    def require(self, *roles: str) -> str:
        """Return the first of the roles that the table has, or raise if it has none."""
        for role in roles:
            if role in self:
                return role
        raise AdvisorError(
            f"{self.name} has no {' or '.join(roles)} column; it has {', '.join(self._columns)}. "
            f'Call one "{roles[0]}", or name it with --column {roles[0]}=HEADER.'
        )

    def cells(self, role: str) -> Cells:
        """Return the column with this role, as text."""
        return as_cells(self._columns[self.headers[self.require(role)]])

    def sample(self, header: str) -> list[str]:
        """Return some of the distinct texts under a header, none of them blank."""
        column = self._columns[header]
        texts = as_cells(column if isinstance(column, Cells) else column[:_SAMPLE]).texts
        return list(filter(None, texts[:_SAMPLE]))

    def text_columns(self, *, without: Sequence[str]) -> list[Cells]:
        """Return every column that is not numbers, except those with the roles in `without`."""
        skipped = [self.headers.get(role) for role in without]
        columns = (as_cells(c) for header, c in self._columns.items() if header not in skipped)
        return [cells for cells in columns if not read_amounts(cells.texts)]

    def unused_columns(self) -> dict[str, list[str]]:
        """Return a sample of each column that has no role, by header."""
        used = self.headers.values()
        return {header: self.sample(header) for header in self._columns if header not in used}

    def ids(self, role: str) -> RawColumn:
        """Return a column of ids for `shared_ids`, or raise at a blank or rounded one."""
        column = self._scalar_column(role)
        if not isinstance(column, Cells) and is_numbered(column):
            return column
        if "" in (cells := as_cells(column)).texts:
            raise self._cell_error(role, "", "is blank")
        if rounded := first_rounded(cells.texts):
            problem = f"was rounded by a spreadsheet, so {role}s would merge"
            raise self._cell_error(role, rounded, problem, "Use the original export.")
        return cells

    def numbers(self, role: str) -> Floats:
        """Return a column as numbers, or raise at a cell that is not one."""
        column = self._scalar_column(role)
        if not isinstance(column, Cells) and column.dtype.kind in "iufb":
            if not (finite := np.isfinite(column)).all():
                raise self.row_error(int(finite.argmin()), role, "is not a number")
            return column.astype(float)
        cells = self.cells(role)
        if "" in cells.texts:
            raise self._cell_error(role, "", "is blank")
        if not (amounts := read_amounts(cells.texts)):
            odd = next((text for text in cells.texts if not read_amounts([text])), cells.texts[0])
            raise self._cell_error(role, odd, "is not a number like the others")
        return np.asarray(np.array(amounts.numbers)[cells.codes])

    def order_keys(self) -> Floats:
        """Return a number for each row that sorts the best first: its rank, or minus its score."""
        if self.require("rank", "score") == "rank":
            return self.numbers("rank")
        return -self.numbers("score")

    def seconds(self, role: str) -> Floats:
        """Return a column of times as seconds, or raise at a cell that is not a time."""
        cells = as_cells(self._scalar_column(role))
        try:
            seconds = read_time_column(cells.texts)[cells.codes]
        except UnreadTimeError as error:
            cure = "Write the column's times as 2024-03-31 18:05."
            raise self._cell_error(role, error.text, error.cause, cure) from None
        if (blank := np.isnan(seconds)).any():
            raise self.row_error(int(blank.argmax()), role, "is blank")
        return seconds

    def row_error(
        self, row: int, role: str, problem: str, cure: str = _DEFAULT_CURE
    ) -> AdvisorError:
        """Make the error for a bad cell, which says where it is and how to mend it."""
        cells = self.cells(role)
        shown = f' "{text[:40]}"' if (text := cells.texts[cells.codes[row]]) else ""
        return AdvisorError(
            f'{self.name}, {self._place_of(row)}: the cell{shown} under "{self.headers[role]}" '
            f"{problem}. {cure}"
        )

    def _scalar_column(self, role: str) -> RawColumn:
        if is_sequence(header := self.headers[self.require(role)]):
            raise AdvisorError(
                f'{self.name}: each cell under "{header}" is a sequence, not one {role}. Give each '
                f"value a row of its own, or name another column with --column {role}=HEADER."
            )
        return self._columns[header]

    def _cell_error(
        self, role: str, text: str, problem: str, cure: str = _DEFAULT_CURE
    ) -> AdvisorError:
        return self.row_error(int(self.cells(role).holds(text).argmax()), role, problem, cure)

    def _assign_roles(self, roles: Sequence[str], given: Mapping[str, str]) -> dict[str, str]:
        for role, header in given.items():
            if role not in roles:
                raise unknown_name("There is no column role", role, roles)
            if header not in self._columns:
                raise unknown_name(f"{self.name} has no column", header, self._columns)
        found = dict(given)
        for role in roles:
            usual = usual_headers(role, self._columns)
            if header := next((header for header in usual if header not in found.values()), ""):
                found.setdefault(role, header)
        return found


def _as_arrays(columns: Mapping[str, Any]) -> dict[str, NDArray[Any]]:
    arrays = {
        str(header): np.asarray(column) for header, column in getattr(columns, "items", tuple)()
    }
    shapes = {array.shape for array in arrays.values()}
    if len(shapes) != 1 or len(shape := shapes.pop()) != 1 or not shape[0]:
        raise AdvisorError(
            "Give a file, a DataFrame, or a dict of columns that are equally long and not empty."
        )
    return arrays
