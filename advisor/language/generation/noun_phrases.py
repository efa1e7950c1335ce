"""The words that one wish adds to a noun, and how several go together."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from advisor.language.generation.phrases import listed

# Phrases follow the noun in the order of their first words; "" stands for any other.
_ORDER = ("other", "of", "by", "in", "", "with", "without", "that", "whose")
_SAID_ONCE = {"with": "and", "without": "or"}
_MOST_WITHOUT_COMMAS = 2


class Modifier(NamedTuple):
    """An adjective for before the noun, and phrases for after it, written to follow a plural."""

    before: str = ""
    after: tuple[str, ...] = ()
    position: int = 0  # among the adjectives, the lowest first


def noun_phrase(noun: str, modifiers: Iterable[Modifier], *, one: bool = False) -> str:
    """The noun with all its modifiers. `one` says that it is a singular.

    >>> noun_phrase("flats", [Modifier(after=("with a lift", "with parking")), Modifier("cheap")])
    'cheap flats with a lift and parking'
    """
    ordered = sorted(modifiers, key=lambda modifier: modifier.position)
    phrases = sorted((phrase for modifier in ordered for phrase in modifier.after), key=_place)
    if one:
        phrases = [re.sub("^that are ", "that is ", phrase) for phrase in phrases]
    clauses = _clauses(phrases)
    after = (", " if len(clauses) > _MOST_WITHOUT_COMMAS else " ").join(clauses)
    return " ".join(filter(None, [*(modifier.before for modifier in ordered), noun, after]))


def _clauses(phrases: list[str]) -> list[str]:
    """The phrases, with those of one sort joined: "with a lift, a pool and parking"."""
    clauses: list[str] = []
    for lead, alike in groupby(phrases, key=lambda phrase: phrase.partition(" ")[0]):
        first, *others = alike
        if lead in _SAID_ONCE:
            rests = [phrase.partition(" ")[2] for phrase in others]
            clause = listed([first, *rests], _SAID_ONCE[lead])
            follows_with = bool(clauses) and clauses[-1].startswith("with ")
            clauses.append(f"{clauses.pop()} and {clause}" if follows_with else clause)
        elif lead in ("that", "whose"):
            clauses.append(listed([first, *others], "and"))
        else:
            clauses += [first, *others]
    return clauses


def _place(phrase: str) -> int:
    lead = phrase.partition(" ")[0]
    return _ORDER.index(lead if lead in _ORDER else "")
