"""Numbers as people say them: "2k", "a hundred and fifty", "half a million", "5 lakh"."""

from collections.abc import Sequence
from typing import NamedTuple

from advisor.catalog.shipped import word_list
from advisor.language.understanding.tokens.tokenizer import Token

_ARTICLES = ("a", "an")


class Numeral(NamedTuple):
    """A number, and the position after its last token."""

    number: float
    end: int
    multiplier: float = 1  # that it ends with, as "30k" does


def numeral_at(tokens: Sequence[Token], start: int) -> Numeral | None:
    """The number that starts here. An article is none, unless a multiplier follows.

    >>> from advisor.language.understanding.tokens.tokenizer import tokenize
    >>> lines = "a hundred and fifty", "half a million", "two and a half", "minus 5 lakh"
    >>> [numeral_at(tokenize(line), 0).number for line in lines]
    [150, 500000.0, 2.5, -500000.0]
    """
    words = [token.word for token in tokens[start : start + 20]] + [""] * 4
    if words[0] in ("minus", "negative") and (rest := numeral_at(tokens, start + 1)):
        return rest._replace(number=-rest.number)
    english = word_list("english")
    small, multipliers = english["numbers"], english["multipliers"]
    part, at = _first_part(words, tokens[start].number if words[0] else None)
    if part is None:
        return None
    total, multiplier = 0, 1
    room = 10 if words[0] in small and part >= 20 else 0  # what a further word may add
    while words[at]:
        word, (share, share_length) = words[at], share_after_and(words[at:])
        if word in multipliers and 0 < part < multipliers[word] * 10:
            multiplier = room = multipliers[word]
            total, part = (total + part * room, 0) if room > 100 else (total, part * room)
        elif 0 < small.get(word, 0) < room:
            part, multiplier = part + small[word], 1
            room = 10 if small[word] >= 20 else 0
        elif share:
            part, at = part + share * multiplier, at + share_length - 1
        elif word == "point" and small.get(words[at + 1], 10) < 10:
            part, at = part + small[words[at + 1]] / 10, at + 1
        elif not (word == "and" and room >= 100 and words[at + 1] in small) or (
            words[at + 2] in multipliers
        ):
            break
        at += 1
    return Numeral(total + part, start + at, multiplier)


def share_after_and(words: Sequence[str]) -> tuple[float, int]:
    """The share in "and a half", and how many words it takes; (0, 0) if there is none."""
    share, length = _share([*words[1:4], "", ""]) if words[:1] == ["and"] else (None, 0)
    return (share, length + 1) if share else (0, 0)


def _first_part(words: list[str], digits: float | None) -> tuple[float | None, int]:
    english = word_list("english")
    share, length = _share(words)
    if share:
        length += words[length] == "of"
        return share, length + (words[length] in _ARTICLES)
    if words[0] in _ARTICLES and words[1] == "couple":
        return 2, 2 + (words[2] == "of")
    if words[0] in _ARTICLES and words[1] in english["multipliers"]:
        return 1, 1
    return english["numbers"].get(words[0], digits), 1


def _share(words: Sequence[str]) -> tuple[float | None, int]:
    english = word_list("english")
    shares, count = english["shares"], 1 if words[0] == "a" else english["numbers"].get(words[0])
    if count and words[1] in shares and count * shares[words[1]] < 1:
        return count * shares[words[1]], 2
    return shares.get(words[0]), 1
