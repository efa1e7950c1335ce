"""What columns mean beside one another: pairs, units, and the main one of each measure."""

from collections import defaultdict
from collections.abc import Callable
from statistics import median

from advisor.catalog.attribute import Kind
from advisor.catalog.headers import known_unit, measure_of
from advisor.catalog.inference.mains import mains, totals
from advisor.catalog.inference.meanings import Reading, Readings
from advisor.catalog.meaning import Measure
from advisor.catalog.shipped import word_list

_MOST_HOURS = 12  # a duration whose middle value is higher is in minutes
_MOST_WHOLE_HOURS = 4
_MOST_MINUTES = 1_000


def related(readings: Readings) -> dict[str, Reading]:
    """The readings, with all that depends on other columns filled in."""
    found = dict(readings)
    for step in (_limits, _units, _carried_weights, _floor_areas, totals):
        found |= step(found)
    return {**found, **mains(found, is_mixed=_currency(found) is None)}


def _limits(readings: Readings) -> Readings:
    """Min and Max Players are a pair. Alone, "min" or "max" limits only people, ages and stays."""
    ends = {word: end for end, words in word_list("headers")["ends"].items() for word in words}
    ranges: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for name, reading in readings.items():
        word = next(filter(ends.__contains__, reading.words), "")
        is_height = reading.meaning.topic == "climb"  # a summit limits nobody's own number
        if word and reading.column.kind is Kind.NUMBER and not is_height:
            rest = list(reading.words)
            rest.remove(word)
            ranges[tuple(rest)].setdefault(ends[word], name)
    found = {}
    for names in ranges.values():
        for end, name in names.items():
            reading, other = readings[name], names.get("max" if end == "min" else "min", "")
            if other or reading.meaning.limit or reading.meaning.measure is Measure.AGE:
                found[name] = reading.meant(limit=end, pair=other)
    return found


def _units(readings: Readings) -> Readings:
    currency = _currency(readings) or ""
    guesses: dict[Measure | None, Callable[[Reading], str]] = {
        Measure.MONEY: lambda r: "" if r.is_level else _national_currency(r) or currency,
        Measure.DURATION: _unit_of_time,
    }
    return {
        name: r.changed(unit=guesses[r.meaning.measure](r))
        for name, r in readings.items()
        if r.column.kind is Kind.NUMBER and not r.column.unit and r.meaning.measure in guesses
    }


def _currency(readings: Readings) -> str | None:
    """What a column of currencies says of the prices; None if they are in several."""
    for sample in (r.sample for r in readings.values() if r.topic.name == "currency"):
        named = {known_unit(value) or value.upper() for value in sample.counts} - {"FREE"}
        return None if len(named) > 1 else "".join(map(_currency_sign, named))
    return ""


def _currency_sign(currency: str) -> str:
    """It may have words beside it, as in "Indian Rupees (Rs.)" or "USD (net)"."""
    name, _, bracketed = (part.strip(" .)") for part in currency.partition("("))
    return known_unit(bracketed) or known_unit(name) or bracketed or currency


def _national_currency(reading: Reading) -> str:
    return str(next(filter(None, map(word_list("headers")["currency_in"].get, reading.words)), ""))


def _unit_of_time(reading: Reading) -> str:
    said = (known_unit(f"{word.removesuffix('s')}s") for word in reading.words)
    if unit := next((unit for unit in said if measure_of(unit) is Measure.DURATION), ""):
        return unit
    middle = median([number for number in reading.sample.numbers if number > 0] or [0])
    if middle > _MOST_MINUTES:
        return ""
    is_whole = all(map(float.is_integer, reading.sample.numbers))
    return "minutes" if middle > (_MOST_WHOLE_HOURS if is_whole else _MOST_HOURS) else "hours"


def _carried_weights(readings: Readings) -> Readings:
    """A gadget is better for being light; a dog or a bag of rice is not."""
    topics = {reading.meaning.topic for reading in readings.values()}
    if topics.isdisjoint(("memory", "storage", "battery", "processor", "camera")):
        return {}
    return {n: r.meant(better="less") for n, r in readings.items() if r.meaning.topic == "weight"}


def _floor_areas(readings: Readings) -> Readings:
    """The bare size of something with bedrooms or bathrooms is its area."""
    if not any(r.topic.noun == "home" or r.topic.name == "bathrooms" for r in readings.values()):
        return {}
    return {
        name: r.meant(measure=Measure.AREA, better="more")
        for name, r in readings.items()
        if r.words[-1:] == ["size"] and r.column.kind is Kind.NUMBER and not r.meaning.measure
    }
