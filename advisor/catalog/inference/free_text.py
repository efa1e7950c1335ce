"""Telling free text, which is searched by word, from values that sort the items into groups."""

import re
from collections import Counter

from advisor.catalog.attribute import Kind
from advisor.catalog.cells.text import split_list
from advisor.catalog.inference.evidence import PROSE_LENGTH
from advisor.catalog.inference.kinds import ENOUGH_TEXTS
from advisor.catalog.inference.sampling import ColumnSample
from advisor.catalog.schema import ColumnSchema
from advisor.catalog.semantics.topics import topic_of
from advisor.catalog.table import Cells

NEAR_UNIQUE = 0.6  # distinct values for each filled cell
FEW_VALUES = 12  # so few sort the items into groups, even if each item has its own
_SOME_PROSE = 0.1  # of the distinct values
_MANY_PHRASES = 1_000
_MANY_QUANTITIES = 100
_LONGEST_TAG = 20  # characters, on average
_QUANTITY = re.compile(r"[\d¼-¾⅐-⅞]\S* \S+ ")  # 2 cups flour


def is_partly_prose(cells: Cells) -> bool:
    """Return whether many values are sentences, as where scraped text strayed among names."""
    texts = cells.texts[:ENOUGH_TEXTS]
    long = sum(len(text) > PROSE_LENGTH for text in texts)
    return len(texts) > FEW_VALUES and long > _SOME_PROSE * len(texts)


def is_free_list(
    cells: Cells, column: ColumnSchema, sample: ColumnSample, *, is_people: bool
) -> bool:
    """Return whether a list's values recur too seldom to group items, and so are free text.

    Tags that recur stay a list however many there are. People, such as a cast, must recur far more.
    """
    texts = cells.texts[:ENOUGH_TEXTS]
    parts = Counter(p.casefold() for text in texts for p in split_list(text, column.separator))
    if _seldom_recur(parts) and (_are_phrases(parts) or _have_quantities(parts, len(texts))):
        return True
    uses = len(texts) if is_people else parts.total()
    uses_in_all = uses * sample.filled / len(cells.texts)
    is_tags = topic_of(column.label, Kind.LIST).several and not is_people
    return not is_tags and len(parts) > max(4 * FEW_VALUES, NEAR_UNIQUE * uses_in_all)


def _seldom_recur(parts: Counter[str]) -> bool:
    return sum(uses <= 2 for uses in parts.values()) > NEAR_UNIQUE * len(parts)


def _are_phrases(parts: Counter[str]) -> bool:
    return len(parts) > _MANY_PHRASES and sum(map(len, parts)) > _LONGEST_TAG * len(parts)


def _have_quantities(parts: Counter[str], cells: int) -> bool:
    is_varied = len(parts) > max(_MANY_QUANTITIES, cells)
    return is_varied and sum(bool(_QUANTITY.match(part)) for part in parts) > len(parts) / 2
