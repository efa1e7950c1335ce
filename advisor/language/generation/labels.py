"""Nouns and column labels in the form that a sentence needs."""

import re

from advisor.catalog.shipped import word_list

WORDING = word_list("wording")
_END_OF_RANGE = re.compile(r"\b(min|max)(imum|imal)?\b\.?")
_SILENT_START = re.compile(r"[aeio]|u(?!ni|s[aeu]|k|ti)|hour|hon[eo]|8|1[18]\b", re.IGNORECASE)
_SPOKEN_CONSONANT = ("eu", "one ", "one-")


def plural(noun: str) -> str:
    """
    >>> plural("dish"), plural("brewery"), plural("series")
    ('dishes', 'breweries', 'series')
    """
    if noun.rpartition(" ")[2] in WORDING["plurals"]:
        return noun
    if noun.endswith(("s", "sh", "ch", "x")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if noun[-1:] == "y" and noun[-2:-1] not in "aeou" else f"{noun}s"


def is_plural(label: str) -> bool:
    """Whether the last word of a label is a plural."""
    word = label.rpartition(" ")[2].lower()
    looks_plural = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is"))
    return looks_plural and word not in WORDING["singulars"]


def singular(label: str) -> str:
    """
    >>> singular("categories"), singular("cuisines"), singular("status")
    ('category', 'cuisine', 'status')
    """
    if label == "people":
        return "person"
    if not is_plural(label):
        return label
    if label.endswith("ies") and not label.endswith(("movies", "calories", "cookies")):
        return f"{label[:-3]}y"
    return label[:-2] if label.endswith(("sses", "shes", "ches", "xes")) else label[:-1]


def with_article(phrase: str) -> str:
    """The phrase after "a" or "an"."""
    is_vowel = _SILENT_START.match(phrase) and not phrase.lower().startswith(_SPOKEN_CONSONANT)
    return f"{'an' if is_vowel else 'a'} {phrase}"


def capitalized(phrase: str) -> str:
    """The phrase with a capital first letter, and the rest as it is."""
    return phrase[:1].upper() + phrase[1:]


def label_words(label: str) -> str:
    """
    >>> label_words("max ram")
    'maximum RAM'
    """
    words = label.split()
    if len(words) > 1:
        words[0] = WORDING["abbreviations"].get(words[0], words[0])
    return " ".join(word.upper() if word in WORDING["acronyms"] else word for word in words)


def range_label(label: str) -> str:
    """What a column that holds one end of a range is about.

    >>> range_label("min players")
    'players'
    """
    return " ".join(_END_OF_RANGE.sub("", label).split()) or label
