"""Numbers, and which attribute each is about."""

import math

from advisor.catalog import NumberColumn
from advisor.catalog.columns import MOST_BANDS
from advisor.language.grades import as_constraint, bands_of, span_of_bands
from advisor.language.lexicon import Lexicon
from advisor.language.line import Line
from advisor.language.mentions import Mention
from advisor.language.quantities import Quantity, QuantityReader, bounded
from advisor.language.senses import Span
from advisor.language.setting import Setting
from advisor.language.term import Reading
from advisor.moves import Problem, Unclear

LEEWAY = 0.2  # of "about 20"


def read_number(line: Line, start: int) -> Reading:
    if not (quantity := QuantityReader(line.mentions, start).read()):
        return None
    end, words = quantity.end, line.words(start, quantity.end)
    if line[end].senses.degree and not (line[end].follows or quantity.bound) and quantity.unit:
        return Unclear(Problem.NOT_UNDERSTOOD, words), end  # "$100 cheaper" is no price
    suited = [unit.attribute for unit in quantity.unit.senses.units] if quantity.unit else []
    named = line.names_beside(start, end, suited or list(line.columns))
    is_pronoun = line[end - 1].words.lower() == "one" and not quantity.bound
    if is_pronoun and end not in named.values() and not line.is_one_phrase:
        return None
    sense = _sense_of(quantity, list(named), words, line.lexicon, line.setting)
    if sense and sense.attribute in named:
        line.spent.add(named[sense.attribute])
    return (sense, end) if sense else None


def _sense_of(
    quantity: Quantity, named: list[str], words: str, lexicon: Lexicon, setting: Setting
) -> Span | Unclear | None:
    """The range that is meant; None for a number that is no wish, as in "Pier 39"."""
    columns = lexicon.catalog.columns
    numeric = lexicon.numeric
    factors = dict.fromkeys(numeric, 1.0)
    named = [name for name in named or quantity.compared if name in numeric]
    if quantity.unit:
        suited = {unit.attribute: unit.factor for unit in quantity.unit.senses.units}
        unitless = {name: 1.0 for name in named if not columns[name].attribute.unit}
        if not (factors := suited or unitless):
            return _unconvertible(quantity.unit, words, lexicon)
    asked = [setting.asked] if setting.asked in factors else []
    candidates = [name for name in named if name in factors]
    if not candidates and not quantity.unit and not quantity.bound and not asked:
        return None
    candidates = candidates or _plausible(quantity, factors, asked, lexicon)
    if not candidates:
        return Unclear(Problem.MISSING_ATTRIBUTE, words) if quantity.bound != "around" else None
    spans = [_span(quantity, name, factors[name], lexicon) for name in candidates]
    topics = {lexicon.topics[name].name or name for name in candidates}
    found = [span for span in spans if span]
    if not found:
        return Unclear(Problem.MISSING_VALUE, words, candidates[0])
    ends = [_end_of(name, lexicon) for name in candidates]
    if len(found) == 2 and set(ends) == {"at_most", "at_least"} and len(topics) == 1:
        return _within_pair(dict(zip(ends, candidates, strict=True)), quantity)
    if len(topics) == 1 or len(found) == 1:
        return found[0]
    choices = tuple(as_constraint(columns[span.attribute], span) for span in found)
    return Unclear(Problem.AMBIGUOUS, words, choices=choices)


def _end_of(name: str, lexicon: Lexicon) -> str:
    """A "min age" suits 8 if it is at most 8, and "max players" suits 4 if it is at least 4."""
    first = lexicon.catalog.columns[name].attribute.label.split()[0]
    return (
        "at_most"
        if first.startswith("minim") or first == "min"
        else "at_least"
        if first.startswith("maxim") or first == "max"
        else ""
    )


def _within_pair(columns: dict[str, str], quantity: Quantity) -> Span:
    fewest = Span(columns["at_most"], high=min(quantity.numbers))
    most = Span(columns["at_least"], low=max(quantity.numbers), strict=quantity.bound == "above")
    return most if quantity.bound else fewest._replace(partner=most)


def _unconvertible(unit: Mention, words: str, lexicon: Lexicon) -> Unclear:
    is_money = "money" in unit.senses.cues
    columns = lexicon.catalog.columns
    prices = [name for name in columns if lexicon.topics[name].name == "price"]
    if is_money and prices:
        return Unclear(
            Problem.NO_AMOUNTS,
            words,
            max(prices, key=lambda name: bool(columns[name].attribute.unit)),
        )
    return Unclear(Problem.MISSING_ATTRIBUTE, words)


def _plausible(
    quantity: Quantity, factors: dict[str, float], asked: list[str], lexicon: Lexicon
) -> list[str]:
    """The attribute asked about, or else those whose values reach as far as the number."""

    def reaches(name: str) -> bool:
        column = lexicon.catalog.columns[name]
        if isinstance(column, NumberColumn):
            low, high = column.distinct[[0, -1]]
        else:
            ends = [end for band in bands_of(column) for end in band if math.isfinite(end)]
            low, high = min(ends) / 2, max(ends) * 2
        return bool(low <= quantity.numbers[0] * factors[name] <= high)

    reaching = [name for name in factors if reaches(name)]
    if asked and (asked[0] in reaching or not reaching or not quantity.bound):
        return asked
    return reaching or (list(factors) if quantity.unit else [])


def _span(quantity: Quantity, name: str, factor: float, lexicon: Lexicon) -> Span | None:
    column, topic = lexicon.catalog.columns[name], lexicon.topics[name]
    low, high = (
        float(f"{pick(quantity.numbers) * factor:.4g}") if factor != 1 else pick(quantity.numbers)
        for pick in (min, max)
    )
    bound = quantity.bound or (_end_of(name, lexicon) if low == high else "")
    is_fine = isinstance(column, NumberColumn) and len(column.distinct) > MOST_BANDS
    if not bound and low == high and is_fine and isinstance(column, NumberColumn):
        exact = "exactly" if low in column.distinct else "around"
        bound = {"max": "at_most", "min": "at_least"}.get(topic.usual_bound, exact)
    if bound == "around" and low == high and is_fine and isinstance(column, NumberColumn):
        leeway = LEEWAY * min(abs(low), float(column.distinct[-1] - column.distinct[0]) / 2)
        low, high = round(low - leeway, 1), round(high + leeway, 1)
    span = bounded(Span(name, low, high), bound, topic.better)
    return span if isinstance(column, NumberColumn) else span_of_bands(column, span)
