"""Reading the answer to "How was it?"."""

import re

from advisor.frontends.host import RATINGS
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


def rating_in(line: str) -> int | None:
    """The rating that a line gives; `OFF_THE_SCALE` if it tries to, and None for any other line.

    >>> rating_in("Five stars!"), rating_in("4/5"), rating_in("4.5"), rating_in("table for 4")
    (5, 4, 0, None)
    """
    plain = " ".join(line.casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())
    match = _RATING.fullmatch(re.sub(r"[a-z]+", lambda word: _DIGITS.get(word[0], word[0]), plain))
    if not match:
        return None
    is_on_scale = match["number"] in map(str, RATINGS) and match["best"] in (None, str(RATINGS[-1]))
    return int(match["number"]) if is_on_scale else OFF_THE_SCALE
