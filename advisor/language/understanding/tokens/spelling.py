"""Correct typos. Only what is neither English nor in the catalog is changed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from wordfreq import top_n_list

from advisor.language.understanding.tokens.tokenizer import Token, stem
from advisor.language.understanding.tokens.word_classes import frequency, word_class

_SHORTEST_TYPO = 5  # letters
_TWO_EDITS_FROM = 9  # letters
# On the Zipf scale. Common typos have a frequency of their own, but far below that of the word.
_WORD_FROM = 2.6
_VERB_FORM_FROM = 2.3
_FAR_COMMONER = 1.7
_ENGLISH_WORDS = 12_000


def correct_spelling(
    token: Token, catalog_words: Callable[[], Sequence[str]], is_known: Callable[[str], bool]
) -> Token:
    """Return a token with any typo corrected, to a word of the catalog or else a common one."""
    word = _unstretched(token.word) or _nearest_word(token.word, catalog_words)
    if word is None or is_known(token.word):
        return token
    return replace(token, text=word, word=word, stem=stem(word), is_corrected=True)


def _nearest_word(typo: str, catalog_words: Callable[[], Sequence[str]]) -> str | None:
    if len(typo) < _SHORTEST_TYPO or not typo.isalpha() or _is_english(typo):
        return None
    in_catalog = _within_edits(typo, catalog_words(), 2 if len(typo) >= _TWO_EDITS_FROM else 1)
    if in_catalog:
        return in_catalog[0]
    common = _within_edits(typo, _common_words(), 1)
    return next((w for w in common if frequency(w) > frequency(typo) + _FAR_COMMONER), None)


def _is_english(word: str) -> bool:
    """Return whether a word is in use, or is a rare form of a verb that is: "raved"."""
    is_verb_form = word.endswith(("ed", "ing")) and frequency(word) >= _VERB_FORM_FROM
    return frequency(word) >= _WORD_FROM or (is_verb_form and frequency(stem(word)) >= _WORD_FROM)


def _unstretched(word: str) -> str | None:
    """Return "no" for "noooo", and "yes" for "yess"."""
    forms = (re.sub(r"(.)\1+", kept, word) for kept in (r"\1", r"\1\1"))
    answers = word_class("stretched")
    return None if word in answers else next((form for form in forms if form in answers), None)


def _within_edits(word: str, words: Sequence[str], edits: int) -> list[str]:
    """Return the near words that have the same first letter, which people seldom mistype."""
    found = process.extract(word, words, scorer=OSA.distance, score_cutoff=edits)
    return [other for other, _, _ in found if other[0] == word[0] and len(other) >= _SHORTEST_TYPO]


@cache
def _common_words() -> list[str]:
    return list(top_n_list("en", _ENGLISH_WORDS))
