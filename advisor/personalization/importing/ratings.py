"""Ratings, and how good one must be to count as a choice."""

import math
import re

import numpy as np

from advisor.catalog import Floats
from advisor.catalog.attribute import Kind
from advisor.catalog.cells.text import is_blank
from advisor.catalog.data_files import word_list
from advisor.catalog.quantities.amounts import read_amounts
from advisor.personalization.importing.columns import RoleColumns

GOOD_BY_TOP = {1: 0.8, 5: 4, 10: 8, 100: 80}
_LOWEST = -1  # a thumb down
_OUTLIER_SHARE = 0.05  # of the ratings: too few to show that the scale is a longer one
_OUT_OF = re.compile(r" ?(/|out of|of) ?\d+( stars)?$", re.IGNORECASE)
_CURE = "Say which ratings are good with --good NUMBER, or take every row with --column rating="


def read_ratings(columns: RoleColumns) -> Floats:
    """Return each row's rating, or NaN if it has none."""
    cells = columns["rating"]
    texts = list(map(_rating_text, cells.texts))
    if not any(texts):
        return np.full(len(cells.codes), math.nan)
    if amounts := read_amounts(texts):
        return np.array(amounts.numbers)[cells.codes]
    odd = np.array([bool(text) and not read_amounts([text]) for text in texts])
    raise columns.cell_error(
        "rating",
        odd[cells.codes] if odd.any() else ~columns.blank("rating"),
        "is not a number like the others. Mend it, or take every row with --column rating=",
    )


def _rating_text(text: str) -> str:
    """Reduce a cell to the number in it, or to "" if it is blank.

    >>> [_rating_text(text) for text in ("4/5", "4.0 out of 5 stars", "★★★☆☆", "Yes", "N/A")]
    ['4', '4.0', '3', '1', '']
    """
    for figure, words in word_list("history")["verdicts"].items():
        if text.casefold() in words:
            return str(figure)
    if text and not text.strip("★☆"):
        return str(text.count("★"))
    return "" if is_blank(text, Kind.NUMBER) else _OUT_OF.sub("", text)


def scale_top(columns: RoleColumns, ratings: Floats) -> int:
    """Return the top of the shortest usual scale that holds the ratings."""
    known = ratings[~np.isnan(ratings)]
    tops = (top for top in GOOD_BY_TOP if (known > top).sum() <= _OUTLIER_SHARE * len(known))
    top = next(tops, max(GOOD_BY_TOP))
    if (outside := (ratings > top) | (ratings < _LOWEST)).any():
        problem = f"is off the scale up to {top}, which fits best, so the scale is unclear."
        raise columns.cell_error("rating", outside, f"{problem} {_CURE}")
    return top
