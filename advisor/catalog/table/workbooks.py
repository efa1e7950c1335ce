"""Reading Excel and OpenDocument spreadsheets."""

import io
from collections.abc import Sequence

from advisor.catalog.table import limits
from advisor.catalog.table.building import in_batches
from advisor.catalog.table.cells import Table
from advisor.catalog.table.grids import table_from_grid
from advisor.catalog.table.number_formats import signs_by_cell, text_with_sign
from advisor.catalog.table.values import clean
from advisor.catalog.table.workbook_size import measure_workbook
from advisor.errors import AdvisorError, unknown_name


def read_workbook(raw: bytes, name: str, part: str) -> Table:
    """Read the sheet named `part`, or else the first with any cells, trying visible ones first."""
    try:
        if raw.startswith(b"PK"):
            measure_workbook(raw, name)
        return _read_sheet(raw, name, part)
    except (AdvisorError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise AdvisorError(
            f"{name} is a broken or locked workbook ({clean(str(error))}). "
            "Save it again without a password, or as CSV."
        ) from error


def _read_sheet(raw: bytes, name: str, part: str) -> Table:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
    if part and part not in book.sheet_names:
        raise unknown_name(f"{name} has no sheet", part, map(clean, book.sheet_names))
    sheets = sorted(book.sheets_metadata, key=lambda s: s.visible != SheetVisibleEnum.Visible)
    for title in [part] if part else [sheet.name for sheet in sheets]:
        sheet = book.get_sheet_by_name(title)
        if sheet.end is not None:
            limits.check_sheet(name, sheet.end[0] + 1, sheet.end[1] + 1)
            signs, (_, left) = signs_by_cell(raw, title), sheet.start or (0, 0)
            rows = (
                [
                    text_with_sign(value, signs.get((row, at), ""))
                    for at, value in enumerate(values, left)
                ]
                for row, values in enumerate(map(_unless_empty, sheet.iter_rows()))
            )
            return table_from_grid(name, in_batches(rows), "row")
    raise AdvisorError(f"{name} is empty. It needs a header and then a row for each item.")


def _unless_empty(values: Sequence[object]) -> Sequence[object]:
    """Return no cells for an empty row. One stray cell can put millions of them before it."""
    return () if values.count("") == len(values) else values
