"""Reading numbers with their bounds and units, and finding the attribute that they are about."""

import math
from dataclasses import dataclass, field

from advisor.catalog import NumberColumn
from advisor.catalog.columns import MOST_BANDS
from advisor.language.grades import as_constraint, bands_of, span_of_bands
from advisor.language.lexicon import Lexicon
from advisor.language.mentions import Mention
from advisor.language.senses import Span
from advisor.language.setting import Setting
from advisor.moves import Problem, Unclear

BEFORE = ("at_most", "below", "at_least", "above", "around", "exactly", "between")
AFTER = ("or_less", "or_more", "or_better", "or_worse")
LEEWAY = 0.2


@dataclass
class Quantity:
    """The mentions from `start` to `end`, such as "between $15 and 30"."""

    start: int
    end: int
    numbers: list[float] = field(default_factory=list)
    bound: str = ""
    unit: Mention | None = None
    compared: tuple[str, ...] = ()  # the attributes of "cheaper than"


def read_quantity(mentions: list[Mention], start: int) -> Quantity | None:
    quantity = Quantity(start, start)

    def take(*cues: str) -> str:
        upcoming = mentions[quantity.end].senses.cues if quantity.end < len(mentions) else ()
        found = next((cue for cue in cues if cue in upcoming), "")
        quantity.end += bool(found)
        return found

    def take_amount() -> bool:
        is_sign = quantity.end < len(mentions) and not mentions[quantity.end].words.isalpha()
        unit = mentions[quantity.end - 1] if is_sign and take("unit") else None
        if quantity.end >= len(mentions) or (number := mentions[quantity.end].number) is None:
            return False
        quantity.end += 1
        quantity.numbers.append(number)
        if unit is None:
            quantity.bound = (
                quantity.bound or take(*AFTER)
                if not _is_unit(mentions, quantity.end)
                else quantity.bound
            )
        quantity.unit = mentions[quantity.end - 1] if take("unit") else unit or quantity.unit
        return True

    degree = mentions[start].senses.degree
    if degree and start + 1 < len(mentions) and "than" in mentions[start + 1].senses.cues:
        quantity.end, quantity.compared = start + 2, degree.attributes
        quantity.bound = "above" if degree.direction == "more" else "below"
    else:
        quantity.bound = take(*BEFORE)
        take("around")
    if not take_amount():
        return None
    single = quantity.end
    if not (
        take("to", *["and"] * (quantity.bound == "between"), "or")
        and _follows_on(mentions, quantity)
        and take_amount()
    ):
        quantity.end = single
    quantity.bound = take(*AFTER) or quantity.bound
    return quantity


def _is_unit(mentions: list[Mention], position: int) -> bool:
    return position < len(mentions) and "unit" in mentions[position].senses.cues


def _follows_on(mentions: list[Mention], quantity: Quantity) -> bool:
    """Whether what comes next can be a range's upper end, and not an amount of something else."""
    units = [m for m in mentions[quantity.end : quantity.end + 2] if "unit" in m.senses.cues]
    if not units or quantity.unit is None:
        return True
    return {u.attribute for u in units[0].senses.units} == {
        u.attribute for u in quantity.unit.senses.units
    }


def sense_of(
    quantity: Quantity, named: list[str], words: str, lexicon: Lexicon, setting: Setting
) -> Span | Unclear | None:
    """The range that is meant; None for a number that is no wish, as in "Pier 39"."""
    columns = lexicon.catalog.columns
    numeric = [n for n, c in columns.items() if isinstance(c, NumberColumn) or bands_of(c)]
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
    if len(topics) == 1 or len(found) == 1:
        return found[0]
    choices = tuple(as_constraint(columns[span.attribute], span) for span in found)
    return Unclear(Problem.AMBIGUOUS, words, choices=choices)


def _unconvertible(unit: Mention, words: str, lexicon: Lexicon) -> Unclear:
    is_money = "money" in unit.senses.cues
    prices = (name for name in lexicon.catalog.columns if lexicon.topics[name].name == "price")
    if is_money and (price := next(prices, None)):
        return Unclear(Problem.MISSING_VALUE, words, price)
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
        float(f"{pick(quantity.numbers) * factor:.6g}") if factor != 1 else pick(quantity.numbers)
        for pick in (min, max)
    )
    bound = quantity.bound
    is_fine = isinstance(column, NumberColumn) and len(column.distinct) > MOST_BANDS
    if not bound and low == high and is_fine and isinstance(column, NumberColumn):
        exact = "exactly" if low in column.distinct else "around"
        bound = {"max": "at_most", "min": "at_least"}.get(topic.usual_bound, exact)
    if bound == "around" and low == high and is_fine and isinstance(column, NumberColumn):
        leeway = LEEWAY * min(abs(low), float(column.distinct[-1] - column.distinct[0]) / 2)
        low, high = round(low - leeway, 1), round(high + leeway, 1)
    span = bounded(Span(name, low, high), bound, topic.better)
    return span if isinstance(column, NumberColumn) else span_of_bands(column, span)


def bounded(span: Span, bound: str, better: str) -> Span:
    """The span opened at one end, as "at least" or "or better" says."""
    if bound in ("or_better", "or_worse"):
        bound = "or_more" if (bound == "or_better") == (better == "more") else "or_less"
    if bound in ("at_most", "below", "or_less"):
        return Span(span.attribute, high=span.high, strict=bound == "below")
    if bound in ("at_least", "above", "or_more"):
        return Span(span.attribute, low=span.low, strict=bound == "above")
    return span
