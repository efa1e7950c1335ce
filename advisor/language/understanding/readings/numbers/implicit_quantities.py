"""Quantities that are not said as an amount: decades, ages, parties and recent years."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

from advisor.catalog.figures.units import Unit, unit_named
from advisor.catalog.shipped import word_list
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.phrases import PhraseTable, phrases
from advisor.language.understanding.lexicon.units import PEOPLE, YEAR, YEARS_OLD
from advisor.language.understanding.readings.numbers.quantities import Quantity
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import word_class

_DECADE = re.compile(r"(19|20)?\d0")
_OLDEST_PERSON = 110
_REVERSED = {
    Cue.BELOW: Cue.AT_LEAST,
    Cue.AT_MOST: Cue.AT_LEAST,
    Cue.OR_LESS: Cue.AT_LEAST,
    Cue.ABOVE: Cue.AT_MOST,
    Cue.AT_LEAST: Cue.AT_MOST,
}
_GROUPS = ("family", "party", "group", "team")
_COMPANY = ("kid", "children", "child", "friend", "mate", "other", "colleagu")  # stems


@cache
def _worded() -> PhraseTable[tuple[Unit, int]]:
    table = PhraseTable[tuple[Unit, int]]()
    for key, unit in (("parties", PEOPLE), ("ages", YEARS_OLD)):
        for number, listed in word_list("english")[key].items():
            table.add(phrases(listed), (unit, int(number)))
    return table


def worded_quantities(utterance: Utterance) -> Iterator[Quantity]:
    """Quantities with no figure: "by myself", "a toddler", "the eighties"."""
    for start, end, (unit, number) in _worded().matches(utterance.stems):
        yield Quantity(start, end, number, number, (unit,))
    for at, token in enumerate(utterance.tokens):
        is_plural = utterance[at + 1].word == "s" and _DECADE.fullmatch(token.text)
        first = token.number if is_plural else word_list("english")["decades"].get(token.word)
        if first is not None:
            century = 2000 if first + 2000 <= _this_year(utterance) else 1900
            first += century if first < 100 else 0
            yield Quantity(at, at + 1 + bool(is_plural), first, first + 9, (YEAR,))


def restated(utterance: Utterance, quantity: Quantity) -> Iterator[Quantity]:
    """What else a quantity amounts to, given the words before it."""
    start, before = quantity.start, utterance[quantity.start - 1].word
    is_plain = (
        not quantity.units and quantity.low.is_integer()
        if isinstance(quantity.low, float)
        else not quantity.units
    )
    aged = utterance.cue_until(start, Cue.AGED)
    if before == "is" and utterance[start - 2].word in word_class("people"):
        aged = start - 1
    if is_plain and aged is not None and quantity.high < _OLDEST_PERSON:
        yield replace(quantity, start=aged, units=(YEARS_OLD,))
    if is_plain and before == "of" and utterance[start - 2].word in _GROUPS:
        yield replace(quantity, start=start - 2, units=(PEOPLE,))
    if is_plain and utterance[quantity.end].stem in _COMPANY:
        size = quantity.high + _adults_before(utterance, start)
        yield replace(quantity, end=quantity.end + 1, low=size, high=size, units=(PEOPLE,))
    year = _this_year(utterance) - quantity.high
    if quantity.units == (YEARS_OLD,) and quantity.bound in _REVERSED:
        yield Quantity(start, quantity.end, year, year, (YEAR,), _REVERSED[quantity.bound])
    if quantity.units == (unit_named("year"),) and before in ("last", "past"):
        yield Quantity(start - 1, quantity.end, year, year, (YEAR,), Cue.AT_LEAST)


def _adults_before(utterance: Utterance, position: int) -> int:
    """Two in "my wife and I have four kids"; one in "me and three friends"."""
    earlier = {token.word for token in utterance.tokens[max(position - 7, 0) : position]}
    return 2 if earlier & {"we", "our", "wife", "husband", "partner"} else 1


def _this_year(utterance: Utterance) -> int:
    return datetime.fromtimestamp(utterance.context.time, UTC).year
