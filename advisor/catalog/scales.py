"""Recognising values that have an order: price words, grades, bands and repeated signs."""

from collections.abc import Callable, Collection
from itertools import groupby

from advisor.catalog.amounts import CURRENCY_SIGNS, read_band
from advisor.catalog.attribute import value_key
from advisor.catalog.shipped import word_list

Order = tuple[tuple[str, ...], ...]
Finder = Callable[[str], tuple[float, ...] | None]  # of a value's place on one scale


def scale_key(value: str) -> str:
    return " ".join(value_key(value).replace("-", " ").replace("_", " ").split())


def order_of(values: Collection[str]) -> Order | None:
    """The values of each rank, lowest first, if they all lie on one scale.

    >>> order_of(["$30-$50", "below $15", "$15-$30"])
    (('below $15',), ('$15-$30',), ('$30-$50',))
    """
    finders: list[Finder] = [_repeats, read_band]
    for place in (*finders, *map(_rung_finder, word_list("scales")["ordered"].values())):
        places = {value: place(value) for value in values}
        placed = sorted((found, value) for value, found in places.items() if found is not None)
        # Bare amounts that are no number column, such as postcodes, are no bands either.
        are_points = place is read_band and all(found[0] == found[1] for found, _ in placed)
        if len(placed) == len(places) > 1 and not are_points:
            ranks = groupby(placed, key=lambda pair: pair[0])
            return tuple(tuple(value for _, value in rank) for _, rank in ranks)
    return None


def yes_no_order(values: Collection[str]) -> Order | None:
    """The spellings of no and of yes, if there are no other values."""
    words = word_list("scales")
    no, yes = (tuple(v for v in values if scale_key(v) in words[side]) for side in ("no", "yes"))
    return (no or ("no",), yes or ("yes",)) if len(no) + len(yes) == len(values) > 0 else None


def _repeats(value: str) -> tuple[float, ...] | None:
    signs = set(value.rstrip("☆"))
    return (
        (len(value.rstrip("☆")),)
        if len(signs) == 1 and signs <= {*CURRENCY_SIGNS, "*", "★"}
        else None
    )


def _rung_finder(rungs: list[list[str]]) -> Finder:
    places = {word: (place,) for place, rung in enumerate(rungs) for word in rung}
    return lambda value: places.get(scale_key(value))
