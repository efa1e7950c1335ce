"""Finding the header, a row of units and a row of totals in a text file or a sheet."""

import re
from collections import Counter
from collections.abc import Sequence

from advisor.catalog.table.building import Row

_NUMBER = re.compile(r"\W*\d[\d\W]*")  # prices, dates and phone numbers too
_YEAR = re.compile(r"(19|20)\d\d(\W\d\d?){0,2}")
_UNIT = re.compile(r"(?!(?i:n/?a|none|null|unknown)$)\D.{0,11}")
_TOTAL = re.compile(r"(grand )?totals?:?", re.IGNORECASE)
_SURE_HEADERS = {"id", "name", "title"}


def count_filled(row: Row) -> int:
    """Count a row's cells that are not blank."""
    return sum(map(bool, map(str.strip, row)))


def extent(row: Row) -> int:
    """Return the width of a row without its trailing blanks."""
    return max((number for number, cell in enumerate(row, 1) if cell.strip()), default=0)


def usual_width(rows: Sequence[Row]) -> int:
    """Return the commonest width. Later rows count for more, since titles come first."""
    votes = Counter[int]()
    for weight, row in enumerate(rows, 1):
        votes[len(row)] += weight
    return max(votes, key=lambda width: (votes[width], width), default=0)


def find_header(numbers: Sequence[int], rows: Sequence[Row]) -> int:
    """Return the position of the first row that is not a title. No row given may be empty."""
    width = usual_width(rows)
    body = [row for row in rows if len(row) == width]
    fullest, reach = max(map(count_filled, body)), max(map(extent, body))

    def is_title(at: int) -> bool:
        set_apart = at + 1 < len(rows) and numbers[at + 1] > numbers[at] + 1
        cells = count_filled(rows[at])
        sparse = cells < fullest if set_apart or cells == 1 else 2 * cells <= fullest
        return sparse and extent(rows[at]) < reach

    at = next((at for at in range(len(rows)) if not is_title(at)), 0)
    return 0 if at and _is_first_row_the_header(rows, at, width) else at


def _is_first_row_the_header(rows: Sequence[Row], candidate: int, width: int) -> bool:
    """Return whether the first row only looks like a title above the `candidate` header."""
    below = rows[candidate + 1 :]
    if below and all(count_filled(row) == 1 for row in below):
        return True  # a list in one column, with a note beside it
    is_too_short = count_filled(rows[0]) > 1 and len(rows[0]) != width  # which is reported as such
    return is_too_short and looks_like_data(rows[candidate], below)


def looks_like_data(first: Row, below: Sequence[Row]) -> bool:
    """Return whether more of a row's cells resemble their columns than stand out from them."""
    if _SURE_HEADERS & {cell.strip().casefold() for cell in first}:
        return False
    below = [row for row in below if row != first]
    votes = 0
    for at, cell in enumerate(map(str.strip, first)):
        column = [text for row in below if at < len(row) and (text := row[at].strip())]
        if not cell or not column:
            continue
        if _YEAR.fullmatch(cell):
            votes += 1 if _mostly(_YEAR, column) else 0
        elif _mostly(_NUMBER, column):
            votes += 1 if _NUMBER.fullmatch(cell) else -1
        elif cell in column:
            votes += 1
    return votes > 0


def unit_of(cell: str) -> str:
    """Return a cell of a units row without its brackets. A dash says that there is no unit."""
    return cell.strip().strip("()[]-–—")


def is_units_row(row: Row, below: Sequence[Row]) -> bool:
    """Return whether a row holds only dashes and units, such as "kg" above a column of numbers."""
    units = {at: unit for at, cell in enumerate(row) if (unit := unit_of(cell))}
    return 0 not in units and all(
        _UNIT.fullmatch(unit)
        and _mostly(_NUMBER, [text for other in below for text in other[at : at + 1] if text])
        for at, unit in units.items()
    )


def is_total_row(row: Row) -> bool:
    """Return whether a row is "Total" and sums. Without a gap, it may be an item of that name."""
    label, *sums = cells = [cell for cell in row if cell]
    return (
        len(cells) < len(row)
        and bool(_TOTAL.fullmatch(label))
        and all(map(_NUMBER.fullmatch, sums))
    )


def _mostly(pattern: re.Pattern[str], texts: Sequence[str]) -> bool:
    return 2 * sum(bool(pattern.fullmatch(text)) for text in texts) > len(texts)
