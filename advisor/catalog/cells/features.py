"""Which values of a column say that an item has a feature, such as parking, and which not."""

import re
from typing import NamedTuple

from advisor.catalog.attribute import Attribute, Kind
from advisor.catalog.cells.scales import scale_key
from advisor.catalog.data_files import word_list

_OPENS_WITH_NO = re.compile(r"(no|none|not)\b")
_NO_SOMETHING = re.compile(r"no ([a-z]+)")


class FeatureValues(NamedTuple):
    """The values with which a column says that an item lacks a feature, and that it has it."""

    lacking: tuple[str, ...]
    having: tuple[str, ...]


def split_feature_values(attribute: Attribute) -> FeatureValues | None:
    """Split a column's values, or return None if they do not say yes or no to anything.

    A value that leaves it open, such as "ask" or "no charge", is on neither side.
    """
    values = attribute.values
    if attribute.kind is Kind.YES_NO:
        return FeatureValues(values[:1], values[1:])
    keys = dict(zip(values, map(scale_key, values), strict=True))
    said = set(keys.values())
    if said.isdisjoint({"no", "none", "yes"}) and not said >= {"y", "n"}:
        return None
    lacking = tuple(value for value, key in keys.items() if _says_no(key, attribute.label))
    having = (v for v, key in keys.items() if v not in lacking and not _leaves_it_open(key))
    return FeatureValues(lacking, tuple(having))


def _says_no(key: str, label: str) -> bool:
    """Return True for "N", "not allowed", and "no pets" in a column about pets."""
    if denied := _NO_SOMETHING.match(key):
        return denied[1].removesuffix("s") in label.lower()
    is_a_placeholder = key != "none" and key in word_list("scales")["placeholders"]
    return key in ("n", "false") or bool(_OPENS_WITH_NO.match(key) and not is_a_placeholder)


def _leaves_it_open(key: str) -> bool:
    words = word_list("scales")
    is_unknown = key in (*words["placeholders"], *words["not_a_figure"], "maybe")
    return is_unknown or bool(_OPENS_WITH_NO.match(key))
