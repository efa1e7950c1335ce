"""Finds the quantities that are not said as an amount: decades, ages, parties and recent years."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

from advisor.catalog.data_files import word_list
from advisor.catalog.quantities.units import Unit, unit_named
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.phrases import PhraseTable, expand_phrases
from advisor.language.understanding.lexicon.units import PEOPLE, YEAR, YEARS_OLD
from advisor.language.understanding.readings.numbers.quantities import Quantity
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.tokens.word_classes import word_class

_DECADE = re.compile(r"(19|20)?\d0")
_OLDEST_PERSON = 110
_YEAR_BOUND_FOR_AGE = {  # the younger, the later the year
    Cue.BELOW: Cue.AT_LEAST,
    Cue.AT_MOST: Cue.AT_LEAST,
    Cue.OR_LESS: Cue.AT_LEAST,
    Cue.ABOVE: Cue.AT_MOST,
    Cue.AT_LEAST: Cue.AT_MOST,
}
_GROUP_WORDS = ("family", "party", "group", "team")
_COMPANION_STEMS = ("kid", "children", "child", "friend", "mate", "other", "colleagu")
_COUPLE_WORDS = {"we", "our", "wife", "husband", "partner"}
_COUPLE_WITHIN = 7  # tokens before a number


def worded_quantities(utterance: Utterance) -> Iterator[Quantity]:
    """Yield the parties, ages and decades that words stand for: "by myself", "the eighties"."""
    for start, end, (unit, number) in _party_and_age_phrases().matches(utterance.stems):
        yield Quantity(start, end, number, number, (unit,))
    for at, token in enumerate(utterance.tokens):
        if utterance[at + 1].word == "s" and _DECADE.fullmatch(token.text):  # "80s"
            year, end = token.number, at + 2
        else:
            year, end = word_list("english")["decades"].get(token.word), at + 1
        if year is None:
            continue
        if year < 100:
            year += 2000 if year + 2000 <= _this_year(utterance) else 1900
        yield Quantity(at, end, year, year + 9, (YEAR,))


@cache
def _party_and_age_phrases() -> PhraseTable[tuple[Unit, int]]:
    table = PhraseTable[tuple[Unit, int]]()
    for key, unit in (("parties", PEOPLE), ("ages", YEARS_OLD)):
        for number, listed in word_list("english")[key].items():
            table.add(expand_phrases(listed), (unit, int(number)))
    return table


def implied_quantities(utterance: Utterance, quantity: Quantity) -> Iterator[Quantity]:
    """Yield the ages, party sizes and years that a quantity implies, given the words around it."""
    if quantity.units:
        yield from _implied_years(utterance, quantity)
    elif quantity.low % 1 == 0:
        yield from _implied_ages(utterance, quantity)
        yield from _implied_parties(utterance, quantity)


def _implied_ages(utterance: Utterance, quantity: Quantity) -> Iterator[Quantity]:
    """Read "aged 6" and "my son is 6"."""
    at = quantity.start
    has_subject = utterance[at - 1].word == "is" and utterance[at - 2].word in word_class("people")
    start = at - 1 if has_subject else utterance.start_of_cue_before(at, Cue.AGED)
    if start is not None and quantity.high < _OLDEST_PERSON:
        yield replace(quantity, start=start, units=(YEARS_OLD,))


def _implied_parties(utterance: Utterance, quantity: Quantity) -> Iterator[Quantity]:
    """Read "a family of 4", "me and three friends" and "my wife and I have four kids"."""
    at = quantity.start
    if utterance[at - 1].word == "of" and utterance[at - 2].word in _GROUP_WORDS:
        yield replace(quantity, start=at - 2, units=(PEOPLE,))
    if utterance[quantity.end].stem in _COMPANION_STEMS:
        earlier = utterance.tokens[max(at - _COUPLE_WITHIN, 0) : at]
        adults = 2 if any(token.word in _COUPLE_WORDS for token in earlier) else 1
        size = quantity.high + adults
        yield replace(quantity, end=quantity.end + 1, low=size, high=size, units=(PEOPLE,))


def _implied_years(utterance: Utterance, quantity: Quantity) -> Iterator[Quantity]:
    """Read "under 5 years old" and "from the last 5 years"."""
    start, end, year = quantity.start, quantity.end, _this_year(utterance) - quantity.high
    if quantity.units == (YEARS_OLD,) and quantity.bound in _YEAR_BOUND_FOR_AGE:
        yield Quantity(start, end, year, year, (YEAR,), _YEAR_BOUND_FOR_AGE[quantity.bound])
    if quantity.units == (unit_named("year"),) and utterance[start - 1].word in ("last", "past"):
        yield Quantity(start - 1, end, year, year, (YEAR,), Cue.AT_LEAST)


def _this_year(utterance: Utterance) -> int:
    return datetime.fromtimestamp(utterance.context.time, UTC).year
