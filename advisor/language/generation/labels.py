"""Inflection: nouns and column labels in the form that a sentence needs."""

import re

from advisor.catalog.data_files import word_list

WORDING = word_list("wording")
_END_OF_RANGE = re.compile(r"\b(min|max)(imum|imal)?\b\.?")
_VOWEL_SOUND = re.compile(r"[aeio]|u(?!ni|s[aeu]|k|ti)|hour|hon[eo]|8|1[18]\b", re.IGNORECASE)
_CONSONANT_SOUND = ("eu", "one ", "one-")


def plural(noun: str) -> str:
    """Return a noun's plural.

    >>> plural("dish"), plural("brewery"), plural("series")
    ('dishes', 'breweries', 'series')
    """
    if noun.rpartition(" ")[2] in WORDING["plurals"]:
        return noun
    if noun.endswith(("s", "sh", "ch", "x")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if noun[-1:] == "y" and noun[-2:-1] not in "aeou" else f"{noun}s"


def is_plural(label: str) -> bool:
    """Return whether the last word of a label is a plural."""
    word = label.rpartition(" ")[2].lower()
    looks_plural = len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is"))
    return looks_plural and word not in WORDING["singulars"]


def singular(label: str) -> str:
    """Return a label with its last word in the singular.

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
    """Put "a" or "an" before a phrase."""
    is_vowel = _VOWEL_SOUND.match(phrase) and not phrase.lower().startswith(_CONSONANT_SOUND)
    return f"{'an' if is_vowel else 'a'} {phrase}"


def capitalize_first(phrase: str) -> str:
    """Give a phrase a capital first letter, and leave the rest as it is."""
    return phrase[:1].upper() + phrase[1:]


def label_words(label: str) -> str:
    """Spell out a label's leading abbreviation, and put its acronyms in capitals.

    >>> label_words("max ram")
    'maximum RAM'
    """
    words = label.split()
    if len(words) > 1:
        words[0] = WORDING["abbreviations"].get(words[0], words[0])
    return " ".join(word.upper() if word in WORDING["acronyms"] else word for word in words)


def range_label(label: str) -> str:
    """Remove "min" or "max" from the label of a column that holds one end of a range.

    >>> range_label("min players")
    'players'
    """
    return " ".join(_END_OF_RANGE.sub("", label).split()) or label
