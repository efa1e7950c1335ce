"""What a column's header says: its words, its unit, and a label fit for a sentence."""

import re

from advisor.catalog.shipped import word_list

_BRACKETS = re.compile(r"\s*[\[(]([^\[\]()]*)[\])]")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z][a-z]|ID\b)|[\s_:.@?-]+")


def header_words(header: str) -> list[str]:
    """
    >>> header_words("PhoneNumber"), header_words("pricerange"), header_words("Range [km]")
    (['phone', 'number'], ['price', 'range'], ['range'])
    """
    spelled_out = word_list("headers")["spelled_out"]
    words = _WORD_BREAK.sub(" ", _BRACKETS.sub("", header)).lower().split()
    return " ".join(spelled_out.get(word, word) for word in words).split()


def label_of(header: str) -> str:
    """
    >>> label_of("has_live_music"), label_of("addr:street")
    ('live music', 'street')
    """
    words = header_words(header)
    if len(words) > 1 and words[-1] in word_list("headers")["units"]:
        del words[-1]
    while len(words) > 1 and words[0] in word_list("headers")["silent_prefixes"]:
        del words[0]
    return " ".join(words) or header


def unit_in(header: str) -> str:
    """
    >>> unit_in("Range (WLTP) [km]"), unit_in("weight_kg")
    ('km', 'kg')
    """
    if bracketed := _BRACKETS.findall(header):
        return str(bracketed[-1]).strip()
    words = header_words(header)
    return words[-1] if len(words) > 1 and words[-1] in word_list("headers")["units"] else ""
