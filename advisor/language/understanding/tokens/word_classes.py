"""The classes of English words in data/words/english.toml, and how common a word is."""

from functools import cache, lru_cache

from wordfreq import zipf_frequency

from advisor.catalog.data_files import word_list
from advisor.language.understanding.tokens.tokenizer import Token, stem

# On the Zipf scale, 3 is once in a million words, and each step is ten times as often.
RARE_BELOW = 4.0  # "brunch", "zombie"
COMMON_FROM = 5.0  # "house", "nice"


@lru_cache(maxsize=20_000)
def frequency(word: str) -> float:
    """Return how common a word is in English, on the Zipf scale; 0 if it is no word."""
    return float(zipf_frequency(word, "en"))


@cache
def word_class(name: str) -> frozenset[str]:
    """Return the words of one of the plain lists in english.toml."""
    return frozenset(word_list("english")[name].split())


@cache
def stem_class(name: str) -> frozenset[str]:
    """Return the stems of one of the plain lists in english.toml."""
    return frozenset(map(stem, word_class(name)))


def is_filler(token: Token) -> bool:
    """Return whether a token neither states a wish nor separates the words around it."""
    if token.number is not None or token.is_in_a_code:
        return False
    return token.word in word_class("fillers") or not token.word.isalpha()


def is_content(token: Token) -> bool:
    """Return whether a token could say something about an item."""
    if token.is_in_a_code:
        return True
    is_empty = token.word in word_class("empty") or token.word in word_class("people")
    return not (is_filler(token) or is_empty or _is_form_of(token, "light_verbs"))


def _is_form_of(token: Token, name: str) -> bool:
    return token.stem in stem_class(name) and not token.word.endswith(("er", "ers", "ive", "ion"))
