"""Reading numbers with their bounds and units, and finding the attribute that they are about."""

import math
from dataclasses import dataclass, field

from advisor.catalog import NumberColumn
from advisor.catalog.columns import MOST_BANDS
from advisor.language.grades import as_constraint, bands_of, span_of_bands
from advisor.language.lexicon import Lexicon
from advisor.language.mentions import Mention, mention_at
from advisor.language.senses import Span
from advisor.language.setting import Setting
from advisor.moves import Problem, Unclear

BEFORE = ("at_most", "below", "at_least", "above", "within", "around", "exactly", "between")
AFTER = ("or_less", "or_more", "or_better", "or_worse")
LEEWAY = 0.2


@dataclass
class Quantity:
    """Mentions up to `end` that state an amount, such as "between $15 and 30"."""

    end: int
    numbers: list[float] = field(default_factory=list)
    bound: str = ""
    unit: Mention | None = None
    compared: tuple[str, ...] = ()  # the attributes of "cheaper than"


class QuantityReader:
    """Reads: [bound] amount [to amount] [bound], where an amount is [sign] number [unit]."""

    def __init__(self, mentions: list[Mention], start: int) -> None:
        self._mentions = mentions
        self._found = Quantity(start)

    def read(self) -> Quantity | None:
        found = self._found
        degree = self._ahead().senses.degree
        if degree and "than" in self._ahead(1).senses.cues:
            found.end += 2
            found.compared = degree.attributes
            found.bound = "above" if degree.direction == "more" else "below"
        else:
            found.bound = self._take(*BEFORE)
            self._take("around")
        if not self._take_amount():
            return None
        joiners = ("to", "or", "and") if found.bound == "between" else ("to", "or")
        if self._ahead().senses.cues.intersection(joiners) and self._continues_range():
            found.end += 1
            self._take_amount()
        self._take_closing_bound()
        return found

    def _ahead(self, steps: int = 0) -> Mention:
        return mention_at(self._mentions, self._found.end + steps)

    def _take(self, *cues: str) -> str:
        cue = next((cue for cue in cues if cue in self._ahead().senses.cues), "")
        self._found.end += bool(cue)
        return cue

    def _amount_length(self, steps: int) -> int:
        """How many mentions from here make up a number and its leading sign: 0, 1 or 2."""
        first = self._ahead(steps)
        if "money" in first.senses.cues and self._ahead(steps + 1).number is not None:
            return 2
        return int(first.number is not None)

    def _take_amount(self) -> bool:
        found = self._found
        if not (length := self._amount_length(0)):
            return False
        found.unit = self._ahead() if length == 2 else found.unit
        found.numbers.append(self._ahead(length - 1).number or 0)
        found.end += length
        if "unit" not in self._ahead().senses.cues:
            self._take_closing_bound()  # "4 or more stars"
        opens_next = self._amount_length(0) == 2 and not self._ahead().words.isalpha()
        if "unit" in self._ahead().senses.cues and not opens_next:
            found.unit = self._ahead()
            found.end += 1
        return True

    def _take_closing_bound(self) -> None:
        # In "over $10 and under $50", "and under" opens the next amount.
        if not (self._ahead().senses.cues.intersection(BEFORE) and self._amount_length(1)):
            self._found.bound = self._take(*AFTER) or self._found.bound

    def _continues_range(self) -> bool:
        """Whether the next amount is the upper end, and not an amount of something else."""
        if not (length := self._amount_length(1)):
            return False
        unit, so_far = self._ahead(1 if length == 2 else 2).senses, self._found.unit
        if so_far is None or "unit" not in unit.cues:
            return True
        return {u.attribute for u in unit.units} == {u.attribute for u in so_far.senses.units}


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
        return Unclear(Problem.NO_AMOUNTS, words, price)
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
    if bound in ("at_most", "below", "within", "or_less"):
        return Span(span.attribute, high=span.high, strict=bound == "below")
    if bound in ("at_least", "above", "or_more"):
        return Span(span.attribute, low=span.low, strict=bound == "above")
    return span
