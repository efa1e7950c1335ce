"""Numbers as people say them: "2k", "a hundred and fifty", "half a million", "5 lakh"."""

from collections.abc import Sequence
from typing import NamedTuple

from advisor.catalog.data_files import word_list
from advisor.language.understanding.tokens.tokenizer import Token

_ARTICLES = ("a", "an")
_LONGEST_NUMERAL = 20  # tokens
_PADDING = [""] * 4  # so that looking ahead needs no check


class Numeral(NamedTuple):
    """A number, and the position after its last token."""

    number: float
    end: int
    multiplier: float = 1  # the one that it ends in: 1000 for "30k"


def numeral_at(tokens: Sequence[Token], start: int) -> Numeral | None:
    """Return the number that starts at a position, if any. A lone "a" is not one.

    >>> from advisor.language.understanding.tokens.tokenizer import tokenize
    >>> lines = "a hundred and fifty", "half a million", "two and a half", "minus 5 lakh"
    >>> [numeral_at(tokenize(line), 0).number for line in lines]
    [150, 500000.0, 2.5, -500000.0]
    """
    words = [token.word for token in tokens[start : start + _LONGEST_NUMERAL]] + _PADDING
    if words[0] in ("minus", "negative") and (rest := numeral_at(tokens, start + 1)):
        return rest._replace(number=-rest.number)
    first, length = _first_part(words, tokens[start].number if words[0] else None)
    if first is None:
        return None
    numeral = _read_on(words, first, length)
    return numeral._replace(end=start + numeral.end)


def _read_on(words: list[str], part: float, at: int) -> Numeral:
    """Read the rest of a numeral, whose first `at` words make `part`."""
    english = word_list("english")
    small, multipliers = english["numbers"], english["multipliers"]
    total, multiplier = 0, 1  # `total` has the finished thousands, millions and so on
    room = 10 if words[0] in small and part >= 20 else 0  # a further word must be less than this
    while word := words[at]:
        share, share_length = fraction_after_and(words[at:])
        if word in multipliers and 0 < part < multipliers[word] * 10:  # "two hundred"
            multiplier = room = multipliers[word]
            total, part = (total + part * room, 0) if room > 100 else (total, part * room)
        elif 0 < small.get(word, 0) < room:  # "twenty one"
            part, multiplier = part + small[word], 1
            room = 10 if small[word] >= 20 else 0
        elif share:  # "two and a half"
            part, at = part + share * multiplier, at + share_length - 1
        elif word == "point" and small.get(words[at + 1], 10) < 10:  # "four point five"
            part, at = part + small[words[at + 1]] / 10, at + 1
        elif room < 100 or not _is_inner_and(*words[at : at + 3]):
            break
        at += 1
    return Numeral(total + part, at, multiplier)


def _is_inner_and(word: str, second: str, third: str) -> bool:
    """Return True in "a hundred and fifty", but not in "one hundred and two hundred"."""
    english = word_list("english")
    return word == "and" and second in english["numbers"] and third not in english["multipliers"]


def fraction_after_and(words: Sequence[str]) -> tuple[float, int]:
    """Return the fraction in "and a half", and its length in words; (0, 0) if there is none."""
    share, length = _fraction([*words[1:4], "", ""]) if words[:1] == ["and"] else (None, 0)
    return (share, length + 1) if share else (0, 0)


def _first_part(words: list[str], digits: float | None) -> tuple[float | None, int]:
    """Return the number that opens a numeral, and its length in words."""
    english = word_list("english")
    share, length = _fraction(words)
    if share:
        return share, _skip(words, _skip(words, length, "of"), *_ARTICLES)  # "half of a million"
    if words[0] in _ARTICLES and words[1] == "couple":
        return 2, _skip(words, 2, "of")
    if words[0] in _ARTICLES and words[1] in english["multipliers"]:
        return 1, 1
    return english["numbers"].get(words[0], digits), 1


def _skip(words: list[str], at: int, *optional: str) -> int:
    return at + 1 if words[at] in optional else at


def _fraction(words: Sequence[str]) -> tuple[float | None, int]:
    """Return the fraction in "half" or "three quarters", and its length in words."""
    english = word_list("english")
    shares, count = english["shares"], 1 if words[0] == "a" else english["numbers"].get(words[0])
    if count and words[1] in shares and count * shares[words[1]] < 1:
        return count * shares[words[1]], 2
    return shares.get(words[0]), 1
