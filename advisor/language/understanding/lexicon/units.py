"""The units that can follow a number in a sentence, and the amounts inside a column's values."""

import re
from functools import cache
from typing import NamedTuple

from advisor.catalog import Column, Measure, Value
from advisor.catalog.data_files import word_list
from advisor.catalog.quantities.amounts import read_band
from advisor.catalog.quantities.units import Unit, currencies, is_money, unit_named
from advisor.catalog.search import fold
from advisor.language.understanding.lexicon.phrases import (
    PhraseTable,
    expand,
    expand_phrases,
    stems_of,
)
from advisor.language.understanding.tokens.word_classes import word_class

YEARS_OLD = Unit("age")
PEOPLE = Unit("people")
YEAR = Unit("year")  # of the calendar
_MEASURES = {
    "length": Measure.LENGTH,
    "time": Measure.DURATION,
    "mass": Measure.MASS,
    "data": Measure.DATA,
    "speed": Measure.SPEED,
    "volume": Measure.VOLUME,
    "area": Measure.AREA,
    "power": Measure.POWER,
    "share": Measure.PERCENT,
    "age": Measure.AGE,
    "people": Measure.PEOPLE,
    "year": Measure.YEAR,
}
_AMOUNT = re.compile(
    r'([$€£¥₹])?(?<![\w.])(?<![a-z]/)(\d+(?:\.\d+)?) ?([a-z]+|")?(?:[ -]([a-z]+))?'
)
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d ?([ap]m)?", re.IGNORECASE)
_MOST_VALUES = 3_000


class Amount(NamedTuple):
    """A number or a range inside a value, such as "$15-$30" or "170cm".

    `noun` is the word after the unit: "ram" in "8 GB RAM".
    """

    value: str
    low: float
    high: float
    unit: Unit | None
    noun: str = ""


def measure_of(unit: Unit) -> Measure | None:
    """Return what a unit measures, if that is known."""
    return Measure.MONEY if is_money(unit.family) else _MEASURES.get(unit.family)


@cache
def unit_phrases() -> PhraseTable[Unit]:
    """Return the units that each phrase can be: a pound is money or a mass."""
    table = PhraseTable[Unit]()
    families = [*word_list("units").values(), *word_list("figures")["units"].values()]
    for listed in (listed for sizes in families for listed in sizes.values()):
        names = [name for name in expand(listed) if name not in word_class("not_units")]
        table.add(map(stems_of, names), unit_named(listed.split(",")[0]))
    for spelling in currencies():
        if spelling.lower() not in word_class("not_units") and len(stems_of(spelling)) == 1:
            table.add([stems_of(spelling)], unit_named(spelling))
    for code, listed in word_list("english")["currencies"].items():
        table.add(expand_phrases(listed), unit_named(code))
    for key, unit in (("years_old", YEARS_OLD), ("people", PEOPLE)):
        table.add(expand_phrases(word_list("english")["units"][key]), unit)
    return table


def amounts_in(column: Column) -> list[Amount]:
    """Return the amounts in a column whose values are words, if a fifth or more have one."""
    values = column.attribute.values if column.has_words and column.size <= _MOST_VALUES else ()
    amounts = [amount for value in values for amount in _amounts(value)]
    return amounts if len(amounts) >= max(2, len(values) / 5) else []


def with_equal_amounts(values: tuple[Value, ...], amounts: list[Amount]) -> tuple[Value, ...]:
    """Return the values, and any that are the same amount in another spelling: 24" for 24 inch."""
    given = set(values)
    wanted = {(a.low, a.unit) for a in amounts if a.value in given and _is_whole_value(a)}
    equal = (a.value for a in amounts if (a.low, a.unit) in wanted and _is_whole_value(a))
    return tuple(dict.fromkeys([*values, *equal]))


def _is_whole_value(amount: Amount) -> bool:
    """Return whether a number and its unit are all that the value says."""
    return bool(amount.unit and not amount.noun and _AMOUNT.fullmatch(fold(amount.value)))


def _amounts(value: str) -> list[Amount]:
    if _TIME_OF_DAY.fullmatch(value):
        return []
    found = [
        Amount(value, float(digits), float(digits), _unit(sign or unit), noun)
        for sign, digits, unit, noun in _AMOUNT.findall(fold(value))
    ]
    if found and (band := read_band(value)) and band[0] != band[1]:
        units = (amount.unit for amount in found if amount.unit and measure_of(amount.unit))
        return [Amount(value, *band, next(units, None))]
    return found


def _unit(spelling: str) -> Unit | None:
    return unit_named(spelling) if spelling else None
