"""Recognising values that have an order: price words, grades, bands and repeated signs."""

import re
from collections.abc import Callable, Collection
from functools import cache
from itertools import groupby
from unicodedata import category

from advisor.catalog.attribute import value_key
from advisor.catalog.data_files import word_list
from advisor.catalog.quantities.amounts import read_band

Order = tuple[tuple[str, ...], ...]
ScalePosition = tuple[float, ...]  # of a value, on one scale

_MOST_BANDS = 30
_POINTS_FOR_A_RANGE = 7


def scale_key(value: str) -> str:
    """Return a value as the scales list it: in lower case, with spaces for "-" and "_"."""
    return " ".join(value_key(value).replace("-", " ").replace("_", " ").split())


def order_of(values: Collection[str]) -> Order | None:
    """Return the values of each rank, lowest first, on the scale that has the most of them.

    >>> order_of(["$30-$50", "below $15", "ask", "$15-$30"])
    (('below $15',), ('$15-$30',), ('$30-$50',))
    """
    keys = {value: scale_key(value) for value in values}
    on_scales = ({v: rungs[key] for v, key in keys.items() if key in rungs} for rungs in _scales())
    places = max(_positions(values, _repeated_sign_position), _bands(values), *on_scales, key=len)
    if len(places) < 2:
        return None
    ranks = groupby(sorted(places, key=lambda value: (places[value], value)), places.__getitem__)
    return tuple(tuple(rank) for _, rank in ranks)


def yes_no_order(values: Collection[str]) -> Order | None:
    """Return the spellings of no and of yes among the values, if there are any."""
    words = word_list("scales")
    no, yes = (tuple(v for v in values if value_key(v) in words[side]) for side in ("no", "yes"))
    return (no or ("no",), yes or ("yes",)) if no or yes else None


def _positions(
    values: Collection[str], find: Callable[[str], ScalePosition | None]
) -> dict[str, ScalePosition]:
    return {value: place for value in values if (place := find(value)) is not None}


def _bands(values: Collection[str]) -> dict[str, ScalePosition]:
    """Place values that are bands. Bare amounts, such as postcodes, and a stray range are none."""
    places = _positions(values, read_band) if len(values) <= _MOST_BANDS else {}
    ranges = sum(low < high for low, high in places.values())
    return places if ranges and len(places) <= _POINTS_FOR_A_RANGE * ranges else {}


def _repeated_sign_position(value: str) -> ScalePosition | None:
    """Place a repeated sign: $$ and €€ are one level, and "$$ - $$$" lies between two."""
    ends = [end.strip().rstrip("☆") for end in re.split("[-–]", value.replace("\ufe0f", ""))]
    signs = set("".join(ends))
    if len(signs) != 1 or len(ends) > 2 or not all(ends):
        return None
    sign = signs.pop()
    return (len(ends[0]), len(ends[-1])) if sign in "*★⭐" or category(sign) == "Sc" else None


@cache
def _scales() -> list[dict[str, ScalePosition]]:
    return [
        {word: (place,) for place, rung in enumerate(rungs) for word in rung}
        for rungs in word_list("scales")["ordered"].values()
    ]
