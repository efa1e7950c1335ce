"""When each row of orders or ratings happened."""

import math

import numpy as np

from advisor.catalog import Floats, Rows
from advisor.catalog.logs.time_columns import UNSURE_ORDER, UnreadTimeError, read_time_column
from advisor.personalization.importing.columns import RoleColumns

_CURE = "Write it as 2024-03-31 18:05, or keep the file's order with --column time="


def read_dates(columns: RoleColumns, day_first: bool | None) -> Floats:
    """Return each row's time in seconds since 1970, or NaN. A count (1, 2, 3) is kept as it is."""
    if "time" not in columns:
        return np.full(len(columns.table), math.nan)
    cells = columns["time"]
    try:
        return read_time_column(cells.texts, day_first=day_first)[cells.codes]
    except UnreadTimeError as error:
        cure = "Add --day-first or --month-first." if error.cause == UNSURE_ORDER else _CURE
        rows = cells.holds(error.text)
        raise columns.cell_error("time", rows, f"{error.cause}. {cure}") from None


def oldest_first(times: Floats) -> Rows:
    """Return the rows by time. Those without one come first; ties follow the file's direction."""
    rows, known = np.arange(len(times)), times[~np.isnan(times)]
    if len(known) and known[0] > known[-1] and (np.diff(known) <= 0).all():
        rows = rows[::-1]
    return rows[np.nan_to_num(times[rows], nan=-math.inf).argsort(kind="stable")]
