"""Which spellings are one unit, and which units convert."""

from functools import cache, lru_cache
from typing import NamedTuple

from advisor.catalog.data_files import word_list


class Unit(NamedTuple):
    """A unit's family and size. Units of one family convert; each currency is its own family."""

    family: str
    size: float = 1.0
    is_physical: bool = False


MINUTE = Unit("time", 60.0, is_physical=True)


def _key(spelling: str) -> str:
    """Drop a spelling's case, final stop and plural. But "ms" is no plural of "m"."""
    key = spelling.casefold().rstrip(".")
    return key.removesuffix("s") if len(key) > 2 else key


@cache
def currencies() -> dict[str, str]:
    """Map each spelling of a currency to the usual one."""
    lines = map(str.split, word_list("figures")["money"]["spellings"])
    return {spelling: line[0] for line in lines for spelling in line}


@cache
def _known() -> dict[str, Unit]:
    families = [*word_list("units").items(), *word_list("figures")["units"].items()]
    convertible = {family for family, sizes in families if len(sizes) > 1} | {"share"}
    physical = {
        _key(spelling): Unit(family, float(size), is_physical=True)
        for family, sizes in families
        for size, spellings in sizes.items()
        for spelling in spellings.split(", ")
        if family in convertible
    }
    return physical | {_key(spelling): Unit(usual) for spelling, usual in currencies().items()}


@lru_cache(maxsize=1024)
def unit_named(spelling: str) -> Unit:
    """Return the unit with a spelling. An unknown word, such as "reviews", converts only to itself.

    >>> unit_named("Rs.") == unit_named("INR"), unit_named("TB").size / unit_named("gb").size
    (True, 1024.0)
    """
    return _known().get(_key(spelling)) or Unit(_key(spelling))


def is_money(spelling: str) -> bool:
    """Return whether a unit is a currency."""
    return unit_named(spelling).family in currencies().values()
