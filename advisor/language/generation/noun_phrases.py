"""Noun phrases, built from the modifiers that each wish adds to a noun."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from advisor.language.generation.phrases import join_words

# Phrases follow the noun in the order of their first words; "" stands for any other.
_ORDER = ("other", "of", "by", "in", "", "with", "without", "that", "whose")
_SAID_ONCE = {"with": "and", "without": "or"}
_MOST_WITHOUT_COMMAS = 2


class NounModifier(NamedTuple):
    """An adjective for before the noun, and phrases for after it, written to follow a plural."""

    before: str = ""
    after: tuple[str, ...] = ()
    position: int = 0  # among the adjectives, the lowest first


def noun_phrase(noun: str, modifiers: Iterable[NounModifier], *, one: bool = False) -> str:
    """Return the noun with all its modifiers in order. `one` says that the noun is singular.

    >>> facilities = NounModifier(after=("with a lift", "with parking"))
    >>> noun_phrase("flats", [facilities, NounModifier("cheap")])
    'cheap flats with a lift and parking'
    """
    ordered = sorted(modifiers, key=lambda modifier: modifier.position)
    phrases = sorted(
        (phrase for modifier in ordered for phrase in modifier.after), key=_phrase_order
    )
    if one:
        phrases = [re.sub("^that are ", "that is ", phrase) for phrase in phrases]
    clauses = _clauses(phrases)
    after = (", " if len(clauses) > _MOST_WITHOUT_COMMAS else " ").join(clauses)
    return " ".join(filter(None, [*(modifier.before for modifier in ordered), noun, after]))


def _clauses(phrases: list[str]) -> list[str]:
    """Join the phrases that begin with the same word: "with a lift, a pool and parking"."""
    clauses: list[str] = []
    for lead, alike in groupby(phrases, key=lambda phrase: phrase.partition(" ")[0]):
        first, *others = alike
        if lead in _SAID_ONCE:
            rests = [phrase.partition(" ")[2] for phrase in others]
            clause = join_words([first, *rests], _SAID_ONCE[lead])
            follows_with = bool(clauses) and clauses[-1].startswith("with ")
            clauses.append(f"{clauses.pop()} and {clause}" if follows_with else clause)
        elif lead in ("that", "whose"):
            clauses.append(join_words([first, *others], "and"))
        else:
            clauses += [first, *others]
    return clauses


def _phrase_order(phrase: str) -> int:
    lead = phrase.partition(" ")[0]
    return _ORDER.index(lead if lead in _ORDER else "")
