"""Parsing the user's rating of a conversation."""

import re

from advisor.frontends.backend import RATINGS
from advisor.language.generation.phrases import count_words

OFF_THE_SCALE = 0
_DIGITS = {count_words(number): str(number) for number in range(1, 11)} | {"zero": "0"}
_RATING = re.compile(
    r"""
    (?:(?:i|i'd|i\ would|i'll)\ )?(?:(?:give|rate|say)\ (?:it\ |this\ |you\ )?|it\ was\ )?
    (?:an?\ (?:solid\ )?)?
    (?P<number>-?\d+(?:[.,]\d+|\ and\ a\ half|\ ?(?:-|or)\ ?\d+)?)\ ?(?:stars?|[★⭐*])?
    (?:\ ?(?:/|out\ of|of)\ ?(?P<best>\d+)(?:\ stars)?)?
    (?:[,.!]*\ (?:thanks|thank\ you))?[.!\ ]*
    """,
    re.VERBOSE,
)


def parse_rating(line: str) -> int | None:
    """Return the rating in a line: 1 to 5, `OFF_THE_SCALE` for another number, or else None.

    >>> [parse_rating(line) for line in ("Five stars!", "4/5", "4.5", "table for 4")]
    [5, 4, 0, None]
    """
    plain = " ".join(line.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())
    match = _RATING.fullmatch(re.sub(r"[a-z]+", lambda word: _DIGITS.get(word[0], word[0]), plain))
    if not match:
        return None
    is_on_scale = match["number"] in map(str, RATINGS) and match["best"] in (None, str(RATINGS[-1]))
    return int(match["number"]) if is_on_scale else OFF_THE_SCALE
