"""The time column of ratings or a log: dates, timestamps, a spreadsheet's days, or a count."""

import math
import re
from collections.abc import Sequence

import numpy as np

from advisor.catalog.arrays import Floats
from advisor.catalog.attribute import Kind
from advisor.catalog.cells.text import is_blank
from advisor.catalog.logs.times import COMPACT_DATE, read_times
from advisor.catalog.quantities.amounts import read_amounts
from advisor.catalog.table.values import first_rounded

_LEAST_TIMESTAMP = 1e8
_LATEST = 1e11  # seconds; a larger number counts thousandths of them, or less
_SHEET_1970, _SHEET_2100 = 25_569, 73_051  # as a spreadsheet counts days
_DAY = 86_400
# About 1990 to 2040: as Unix times in four units, as a spreadsheet's days, and as in 20240331.
_RECENT = [*((6e8 * per, 2.2e9 * per) for per in (1, 1e3, 1e6, 1e9)), (33e3, 51e3), (199e5, 204e5)]
_DATE = re.compile(r"\d\d?([./-])\d\d?\1\d\d")  # in any order of day and month
_LONGEST_DATE = 40
_SAMPLE = 200  # texts

NO_TIME = "is not a time"
UNSURE_ORDER = "does not settle whether the file's dates have the day or the month first"
ROUNDED = "was rounded by a spreadsheet, so the order of the rows is lost"
OTHER_UNIT = "counts time in another unit than the cells above it"


class UnreadTimeError(ValueError):
    """A cell that is no usable time, with its `text` and the `cause`. The caller adds the row."""

    def __init__(self, text: str, cause: str) -> None:
        super().__init__(text, cause)
        self.text, self.cause = text, cause


def read_time_column(texts: Sequence[str], *, day_first: bool | None = None) -> Floats:
    """Read texts as seconds since 1970, with NaN for a blank. A count such as 1, 2, 3 stays so.

    >>> [read_time_column([text]).item() for text in ("2001-09-09", "37143", "999993600000", "7")]
    [999993600.0, 999993600.0, 999993600.0, 7.0]
    """
    texts = ["" if is_blank(text, Kind.NUMBER) else text for text in texts]
    if rounded := first_rounded(texts):
        raise UnreadTimeError(rounded, ROUNDED)
    is_compact = all(map(COMPACT_DATE.fullmatch, filter(None, texts)))
    if not is_compact and (amounts := read_amounts(texts)):
        numbers = np.array(amounts.numbers)
        _refuse_mixed_units(texts, numbers)
        return _as_seconds(numbers)
    seconds = np.array(read_times(texts, day_first=day_first))
    if unread := [texts[at] for at in np.flatnonzero(np.isnan(seconds)) if texts[at]]:
        # Among timestamps, the one to blame is the one that is no number.
        text = next((text for text in unread if not read_amounts([text])), unread[0])
        either_order = (read_times([text], day_first=first)[0] for first in (True, False))
        is_unsure = day_first is None and not all(map(math.isnan, either_order))
        raise UnreadTimeError(text, UNSURE_ORDER if is_unsure else NO_TIME)
    return seconds


def _refuse_mixed_units(texts: Sequence[str], numbers: Floats) -> None:
    """Refuse recent times in units that differ, as where two exports were joined."""
    known = np.flatnonzero(~np.isnan(numbers))
    fits = np.array([(first < numbers[known]) & (numbers[known] < last) for first, last in _RECENT])
    units = fits.argmax(axis=0)
    if fits.any(axis=0).all() and (others := known[units != units[0]]).size:
        raise UnreadTimeError(texts[others[0]], OTHER_UNIT)


def _as_seconds(numbers: Floats) -> Floats:
    """Convert days or fractions of a second to seconds, so that all files are on one time line."""
    least, most = np.nanmin(numbers), np.nanmax(numbers)
    if least > _SHEET_1970 and most < _SHEET_2100:
        return ((numbers - _SHEET_1970) * _DAY).round()
    return _as_seconds(numbers / 1000) if _LATEST < least < math.inf else numbers


def are_times(texts: Sequence[str]) -> bool:
    """Return whether a column's first texts are mostly dates, or all recent times in one unit.

    >>> [are_times([text]) for text in ("1710720000123", "45382.5", "1/2/24", "9780140449136")]
    [True, True, True, False]
    """
    texts = list(filter(None, texts[:_SAMPLE]))
    if amounts := read_amounts(texts):
        least, most = min(amounts.numbers), max(amounts.numbers)
        return any(first < least and most < last for first, last in _RECENT)
    short = [text for text in texts if len(text) <= _LONGEST_DATE]  # reviews are slow to parse
    dates = (
        bool(_DATE.match(text)) or not math.isnan(seconds)
        for text, seconds in zip(short, read_times(short), strict=True)
    )
    return 2 * sum(dates) > len(texts)


def are_times_not_ratings(texts: Sequence[str]) -> bool:
    """Return whether the third column of a file with no header holds times, and not ratings."""
    amounts = read_amounts(list(filter(None, texts[:_SAMPLE])))
    return are_times(texts) or bool(amounts and min(amounts.numbers) > _LEAST_TIMESTAMP)
