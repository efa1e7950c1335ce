"""Splitting text into words to search by: without case, accents or ligatures, and stemmed."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from advisor.characters import without_direction_marks

_ACCENTS = re.compile(r"[\u0300-\u036f]")
# Letters that Unicode does not take apart.
_PLAIN_LETTERS = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}
_LOOKALIKES = {"’": "'", "‘": "'", "`": "'", "–": "-"}
_POSSESSIVE = re.compile(r"'s\b")
# Chinese and Japanese have no spaces, so each character is a word, and a word is a phrase.
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
# Its ranges are slow to compile, so that waits for its first use.
_WORD = rf"[^\W\d_{_UNSPACED}]+|\d+(?:\.\d+)?|[{_UNSPACED}]"
END = "\0"  # of a text, which no text contains


def fold(text: str) -> str:
    """Return a text in lower case, without accents or ligatures.

    >>> fold("Bœuf à l’Étouffée")
    "boeuf a l'etouffee"
    """
    if text.isascii():
        return text.lower().replace("`", "'")
    text = _ACCENTS.sub("", normalize("NFKD", without_direction_marks(text))).casefold()
    for odd, plain in (_PLAIN_LETTERS | _LOOKALIKES).items():
        text = text.replace(odd, plain)
    return text


def words_of(text: str) -> list[str]:
    """Split a text into folded words. Digits stand apart from letters, so 16GB is 16 GB.

    >>> words_of("Anna's Fish & Chips, 16GB")
    ['anna', 'fish', 'and', 'chips', '16', 'gb']
    """
    return re.findall(_WORD, _spelled_out(text))


def words_of_each(texts: Sequence[str]) -> list[str]:
    """Return each text's words, followed by `END`. For short texts it is far faster than a loop."""
    return re.findall(f"{_WORD}|{END}", _spelled_out(END.join([*texts, ""])))


def _spelled_out(text: str) -> str:
    return _POSSESSIVE.sub("", fold(text)).replace("&", " and ")


def stem_words(words: Sequence[str]) -> list[str]:
    """Return the English stem of each folded word."""
    from Stemmer import Stemmer

    # A stemmer is cheap to make, and must not be shared among threads.
    stems: list[str] = Stemmer("english", 0).stemWords(words)
    return stems
