"""Mending typos. Only what is neither English nor in the catalog is touched."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from wordfreq import top_n_list

from advisor.language.understanding.tokens.tokenizer import Token, stem
from advisor.language.understanding.tokens.word_classes import frequency, word_class

SHORTEST_TYPO = 5
TWO_SLIPS_FROM = 9
# Common typos have a frequency of their own, but one far below that of the word.
_WORD_FROM = 2.6
_FAR_COMMONER = 1.7
_ENGLISH_WORDS = 12_000


def mended(
    token: Token, own_words: Callable[[], Sequence[str]], is_known: Callable[[str], bool]
) -> Token:
    """The token as the word that it is a slip or two from: the catalog's own, or a common one."""
    word = token.word
    if (plain := _unstretched(word)) and not is_known(word):
        return replace(token, text=plain, word=plain, stem=stem(plain), is_mended=True)
    if len(word) < SHORTEST_TYPO or not word.isalpha() or frequency(word) >= _WORD_FROM:
        return token
    slips = 2 if len(word) >= TWO_SLIPS_FROM else 1
    likelier = [
        w for w in _near(word, _english(), 1) if frequency(w) > frequency(word) + _FAR_COMMONER
    ]
    found = _near(word, own_words(), slips) or likelier
    if not found or is_known(word):
        return token
    return replace(token, text=found[0], word=found[0], stem=stem(found[0]), is_mended=True)


def _unstretched(word: str) -> str | None:
    """The answer that "noooo" or "yess" is."""
    forms = (re.sub(r"(.)\1+", kept, word) for kept in (r"\1", r"\1\1"))
    answers = word_class("stretched")
    return None if word in answers else next((form for form in forms if form in answers), None)


def _near(word: str, words: Sequence[str], slips: int) -> list[str]:
    """People seldom miss a word's first letter."""
    found = process.extract(word, words, scorer=OSA.distance, score_cutoff=slips)
    return [other for other, _, _ in found if other[0] == word[0] and len(other) >= SHORTEST_TYPO]


@cache
def _english() -> list[str]:
    return list(top_n_list("en", _ENGLISH_WORDS))
