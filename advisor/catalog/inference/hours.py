"""Finding the column of opening hours."""

import re
from collections.abc import Mapping

from advisor.catalog.attribute import Kind
from advisor.catalog.data_files import word_list
from advisor.catalog.hours import osm_hours
from advisor.catalog.inference.sampling import sample_column
from advisor.catalog.schema import ColumnSchema, Role
from advisor.catalog.semantics.headers import header_words
from advisor.catalog.table import Cells

_LIKE_A_TIME = re.compile(r"\d:\d\d|\d ?[ap]\.?m\b|24/7|24 ?h|[a-z] \d\d?-\d", re.IGNORECASE)
_SEVERAL_DAYS = re.compile(r"(?:Mo|Tu|We|Th|Fr|Sa|Su)(?:-|,\w\w,)[MTWFS]|24/7")
_FIRST_TEXTS = 20


def find_hours_column(columns: Mapping[str, Cells]) -> str | None:
    """Return the column with the most opening hours, among those that hold little else."""
    counts = {name: _readable_rows(name, cells) for name, cells in columns.items()}
    return max(filter(counts.__getitem__, counts), key=counts.__getitem__, default=None)


def _readable_rows(header: str, cells: Cells) -> float:
    """Estimate how many rows hold opening hours, or return 0 if under half of the filled ones do.

    Unless the header says that they are hours, cells must span several days, unlike a timetable's.
    """
    listed, words = word_list("times")["column"], set(header_words(header))
    has_times = any(map(_LIKE_A_TIME.search, cells.texts[:_FIRST_TEXTS]))
    if words & set(listed["unless"]) or not has_times:
        return 0
    sample = sample_column(cells, ColumnSchema(Role.FILTER, Kind.HOURS))
    read = [hours for text in sample.values if (hours := osm_hours(text))]
    if words.isdisjoint(listed["labels"]):
        read = list(filter(_SEVERAL_DAYS.search, read))
    share = len(read) / max(len(sample.values), 1)
    return share * sample.filled if share >= 0.5 else 0
