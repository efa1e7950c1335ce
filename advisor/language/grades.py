"""Turning levels and ranges of an ordered or number attribute into constraints."""

import math
from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from advisor.catalog import Column, Kind, NumberColumn
from advisor.catalog.amounts import read_band
from advisor.catalog.columns import plain_number
from advisor.catalog.scales import scale_key
from advisor.catalog.shipped import word_list
from advisor.language.senses import Span, Values
from advisor.moves import Constraint

LOW, MIDDLE, HIGH, TOP = range(4)
_SHARES = {LOW: (None, 1 / 3), MIDDLE: (1 / 3, 2 / 3), HIGH: (2 / 3, None), TOP: (0.9, None)}


def level_span(column: Column, level: int) -> Span:
    """The low, middle, high or top part of a scale: by rank, or by thirds of the items."""
    name = column.attribute.name
    if isinstance(column, NumberColumn) and len(column.distinct) > 4:
        low, high = (
            end if share is None else float(np.nanquantile(column.numbers, share, method="lower"))
            for share, end in zip(_SHARES[level], (-math.inf, math.inf), strict=True)
        )
        return Span(name, low, high)
    steps = _steps(column)
    last = len(steps) - 1
    low, high = [
        (0, 0),
        (min(1, last // 2), last // 2),
        (min(last // 2 + 1, last), last),
        (last, last),
    ][level]
    return Span(name, steps[low] if low else -math.inf, steps[high] if high < last else math.inf)


def praise_spans(column: Column) -> Iterator[tuple[str, Span]]:
    """On a scale of quality, a word of praise that it lacks means the values at least as good."""
    if column.attribute.kind is not Kind.ORDERED:
        return
    rungs = word_list("scales")["ordered"]["quality"]
    place_of = {word: place for place, rung in enumerate(rungs) for word in rung}
    places = [place_of.get(scale_key(value), -1) for value in column.attribute.values]
    for word, place in place_of.items():
        if -1 not in places and place_of["good"] <= place <= places[-1]:
            yield (
                word,
                Span(column.attribute.name, low=column.attribute.ranks[bisect_left(places, place)]),
            )


def half_span(column: Column, direction: str) -> Span:
    """What "cheaper" means with nothing to compare to: the lower half."""
    if isinstance(column, NumberColumn):
        middle = float(np.nanquantile(column.numbers, 0.5, method="lower"))
    else:
        middle = max(column.attribute.ranks) / 2
    name, strict = column.attribute.name, not isinstance(column, NumberColumn)
    return (
        Span(name, low=middle, strict=strict)
        if direction == "more"
        else Span(name, high=middle, strict=strict)
    )


def bands_of(column: Column) -> list[tuple[float, float]]:
    """The numbers that each ordered value covers, if its values are labels such as "$15-$30"."""
    values = column.attribute.values if column.attribute.ranks else ()
    bands = [band for value in values if (band := read_band(value))]
    return bands if len(bands) == column.size else []


def span_of_bands(column: Column, numbers: Span) -> Span | None:
    """The ranks of the bands that lie mostly in a range of numbers, or else of those it touches."""
    bands, ranks = bands_of(column), column.attribute.ranks
    middles = [
        math.nextafter(high, low)
        if low == -math.inf
        else math.nextafter(low, high)
        if high == math.inf
        else (low + high) / 2
        for low, high in bands
    ]
    inside = [rank for rank, middle in zip(ranks, middles, strict=True) if _holds(numbers, middle)]
    inside = inside or [
        rank
        for rank, (low, high) in zip(ranks, bands, strict=True)
        if low <= numbers.high and numbers.low <= high and not (numbers.strict and low == high)
    ]
    return Span(numbers.attribute, min(inside), max(inside)) if inside else None


def as_wish(column: Column, sense: Values | Span) -> Constraint:
    return (
        as_constraint(column, sense)
        if isinstance(sense, Span)
        else Constraint(sense.attribute, any_of=sense.values)
    )


def as_constraint(column: Column, span: Span, *, negated: bool = False) -> Constraint:
    name = span.attribute
    if not isinstance(column, NumberColumn):
        ranks = zip(column.values, column.attribute.ranks, strict=True)
        inside = tuple(value for value, rank in ranks if _holds(span, rank))
        return Constraint(name, none_of=inside) if negated else Constraint(name, any_of=inside)
    if span.low == span.high:
        exact = (plain_number(span.low),)
        return Constraint(name, none_of=exact) if negated else Constraint(name, any_of=exact)
    if negated and math.isinf(span.low):
        span = Span(name, low=span.high, strict=not span.strict)
    elif negated and math.isinf(span.high):
        span = Span(name, high=span.low, strict=not span.strict)
    elif negated:
        within = column.distinct[(span.low <= column.distinct) & (column.distinct <= span.high)]
        return Constraint(name, none_of=tuple(map(plain_number, within.tolist())))
    return Constraint(
        name,
        min=_end(column, span.low, 1, span.strict),
        max=_end(column, span.high, -1, span.strict),
    )


def _end(column: NumberColumn, end: float, inward: int, strict: bool) -> float | None:
    """Bounds are inclusive, so a strict one that some item is exactly at moves in a little."""
    if math.isinf(end):
        return None
    if strict and end in column.distinct:
        whole = (d for d in range(10) if np.array_equal(column.distinct.round(d), column.distinct))
        decimals = next(whole, 10)
        end = round(end + inward * 10.0**-decimals, decimals)
    return plain_number(end)


def _steps(column: Column) -> list[float]:
    if isinstance(column, NumberColumn):
        return list(column.distinct.tolist())
    return sorted(set(column.attribute.ranks))


def _holds(span: Span, height: float) -> bool:
    return span.low < height < span.high if span.strict else span.low <= height <= span.high
