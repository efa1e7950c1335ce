"""Inferring what depends on several columns: pairs, units, and the main one of each measure."""

from collections import defaultdict
from collections.abc import Callable
from statistics import median

from advisor.catalog.data_files import word_list
from advisor.catalog.inference.main_columns import mark_main_columns, mark_totals
from advisor.catalog.inference.meanings import InferredColumn, InferredColumns
from advisor.catalog.semantics.headers import known_unit, measure_of
from advisor.catalog.semantics.meaning import Measure

_MOST_HOURS = 12  # a duration whose middle value is higher is in minutes
_MOST_WHOLE_HOURS = 4
_MOST_MINUTES = 1_000


def infer_relations(columns: InferredColumns) -> dict[str, InferredColumn]:
    """Fill in all that depends on other columns. Each step returns the columns that it changes."""
    found = dict(columns)
    for step in (_mark_limits, _guess_units, _mark_gadget_weights, _mark_floor_areas, mark_totals):
        found |= step(found)
    return {**found, **mark_main_columns(found, is_mixed=_currency(found) is None)}


def _mark_limits(columns: InferredColumns) -> InferredColumns:
    """Pair columns such as Min and Max Players. Alone, one limits only people, ages and stays."""
    ends = {word: end for end, words in word_list("headers")["ends"].items() for word in words}
    ranges: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for name, column in columns.items():
        word = next(filter(ends.__contains__, column.words), "")
        is_height = column.meaning.topic == "climb"  # a summit limits nobody's own number
        if word and column.schema.is_numeric and not is_height:
            rest = list(column.words)
            rest.remove(word)
            ranges[tuple(rest)].setdefault(ends[word], name)
    found = {}
    for names in ranges.values():
        for end, name in names.items():
            column, other = columns[name], names.get("max" if end == "min" else "min", "")
            if other or column.meaning.limit or column.meaning.measure is Measure.AGE:
                found[name] = column.with_meaning(limit=end, pair=other)
    return found


def _guess_units(columns: InferredColumns) -> InferredColumns:
    currency = _currency(columns) or ""
    guesses: dict[Measure | None, Callable[[InferredColumn], str]] = {
        Measure.MONEY: lambda c: "" if c.is_level else _national_currency(c) or currency,
        Measure.DURATION: _unit_of_time,
    }
    return {
        name: c.with_schema(unit=guesses[c.meaning.measure](c))
        for name, c in columns.items()
        if c.schema.is_numeric and not c.schema.unit and c.meaning.measure in guesses
    }


def _currency(columns: InferredColumns) -> str | None:
    """Return the currency that a column of them names: "" if there is none, None if several."""
    for sample in (c.sample for c in columns.values() if c.topic.name == "currency"):
        named = {known_unit(value) or value.upper() for value in sample.counts} - {"FREE"}
        return None if len(named) > 1 else "".join(map(_currency_sign, named))
    return ""


def _currency_sign(currency: str) -> str:
    """Return the sign in a text such as "Indian Rupees (Rs.)" or "USD (net)"."""
    name, _, bracketed = (part.strip(" .)") for part in currency.partition("("))
    return known_unit(bracketed) or known_unit(name) or bracketed or currency


def _national_currency(column: InferredColumn) -> str:
    return str(next(filter(None, map(word_list("headers")["currency_in"].get, column.words)), ""))


def _unit_of_time(column: InferredColumn) -> str:
    said = (known_unit(f"{word.removesuffix('s')}s") for word in column.words)
    if unit := next((unit for unit in said if measure_of(unit) is Measure.DURATION), ""):
        return unit
    middle = median([number for number in column.sample.numbers if number > 0] or [0])
    if middle > _MOST_MINUTES:
        return ""
    is_whole = all(map(float.is_integer, column.sample.numbers))
    most_hours = _MOST_WHOLE_HOURS if is_whole else _MOST_HOURS
    return "minutes" if middle > most_hours else "hours"


def _mark_gadget_weights(columns: InferredColumns) -> InferredColumns:
    """Mark less weight as better for a gadget. It is not for a dog or a bag of rice."""
    topics = {column.meaning.topic for column in columns.values()}
    if topics.isdisjoint(("memory", "storage", "battery", "processor", "camera")):
        return {}
    return {
        n: c.with_meaning(better="less") for n, c in columns.items() if c.meaning.topic == "weight"
    }


def _mark_floor_areas(columns: InferredColumns) -> InferredColumns:
    """Mark the bare size of something with bedrooms or bathrooms as its area."""
    if not any(c.topic.noun == "home" or c.topic.name == "bathrooms" for c in columns.values()):
        return {}
    return {
        name: c.with_meaning(measure=Measure.AREA, better="more")
        for name, c in columns.items()
        if c.words[-1:] == ["size"] and c.schema.is_numeric and not c.meaning.measure
    }
