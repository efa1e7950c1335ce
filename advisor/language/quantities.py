"""Reading numbers with their bounds and units."""

from dataclasses import dataclass, field

from advisor.language.mentions import Mention, mention_at
from advisor.language.senses import Span

BOUNDS = ("at_most", "below", "at_least", "above")
BEFORE = (*BOUNDS, "within", "around", "exactly", "between")
AFTER = ("or_less", "or_more", "or_better", "or_worse")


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
        cue = self._ahead().cue_among(cues)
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


def bounded(span: Span, bound: str, better: str) -> Span:
    """The span opened at one end, as "at least" or "or better" says."""
    if bound in ("or_better", "or_worse"):
        bound = "or_more" if (bound == "or_better") == (better == "more") else "or_less"
    if bound in ("at_most", "below", "within", "or_less"):
        return Span(span.attribute, high=span.high, strict=bound == "below")
    if bound in ("at_least", "above", "or_more"):
        return Span(span.attribute, low=span.low, strict=bound == "above")
    return span
