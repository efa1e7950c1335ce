"""What a column's header says: its words, its unit, and a label fit for a sentence."""

import re
from functools import cache
from typing import NamedTuple

from advisor.catalog.data_files import word_list
from advisor.catalog.semantics.meaning import Measure

_BRACKETS = re.compile(r"\s*[\[(]([^\[\]()]*)[\])]")
_WORD_BREAK = re.compile(
    r"(?<=[a-z])(?=[A-Z][a-z]|ID\b)|(?<=[A-Z]{2})(?=[A-Z][a-z]{3})|[\s_:.@?-]+"
)
_NUMBER_OF = re.compile(r"^(no|number of) of ")
_LONGEST_PHRASE = 3  # words
_NO_UNIT_AFTER = {"per", "of", "opening", "business", "min", "max", "minimum", "maximum"}
_ONLY_IN_BRACKETS = {"min", "s", "h", "in"}  # price_min is not in minutes


class _HeaderUnit(NamedTuple):
    shown: str
    measure: Measure | None


_NO_UNIT = _HeaderUnit("", None)


def header_words(header: str) -> list[str]:
    """Split a header into lower-case words, without what is in brackets.

    >>> header_words("PhoneNumber"), header_words("pricerange"), header_words("Range [km]")
    (['phone', 'number'], ['price', 'range'], ['range'])
    """
    spelled_out = word_list("headers")["spelled_out"]
    words = _WORD_BREAK.sub(" ", _BRACKETS.sub("", header)).lower().split()
    return " ".join(spelled_out.get(word, word) for word in words).split()


def phrases_in(label: str) -> set[str]:
    """Return each run of up to three words, as it is and without a plural's s.

    >>> sorted(phrases_in("max players"))
    ['max', 'max player', 'max players', 'player', 'players']
    """
    words = label.split()
    runs = {
        " ".join(words[start : start + length])
        for start in range(len(words))
        for length in range(1, _LONGEST_PHRASE + 1)
    }
    return runs | {run.removesuffix("s") for run in runs}


def label_of(header: str) -> str:
    """Return what to call a column in a sentence.

    >>> label_of("has_live_music"), label_of("TypeName"), label_of("minplayers")
    ('live music', 'type', 'min players')
    """
    listed = word_list("headers")
    words = [part for word in header_words(header) for part in _split_compound(word)]
    while len(words) > 1 and words[0] in listed["silent_prefixes"]:
        del words[0]
    if len(words) > 1 and words[-2] not in _NO_UNIT_AFTER and _is_unit(words[-1]):
        del words[-1]
    has_silent_suffix = len(words) > 1 and words[-1] in listed["silent_suffixes"]
    if has_silent_suffix and words[-2] not in listed["keeps_suffix"]:
        del words[-1]
    label = _NUMBER_OF.sub("number of ", " ".join(words))
    return str(listed["labels"].get(label, label)) or header


def qualifier_in(header: str) -> str:
    """Return what a header has in brackets, which can tell two columns of one label apart."""
    return " ".join(_BRACKETS.findall(header)).lower()


def unit_in(header: str) -> str:
    """Return the unit that a header names, in brackets or among its words.

    >>> unit_in("Range (WLTP) [km]"), unit_in("km_driven"), unit_in("Price (in USD)")
    ('km', 'km', '$')
    """
    bracketed = [text.strip() for text in reversed(_BRACKETS.findall(header))]
    words = header_words(header)
    # A single letter is a unit only at the end, and the hour of "per hour" is not the column's.
    own = words[: words.index("per")] if "per" in words else words
    spellings = [
        *bracketed,
        *(word for text in bracketed if "/" not in text for word in text.split() if _is_unit(word)),
        *(word for word in reversed(own) if _is_unit(word) and len(word) > 1),
        *(word for word in own[1:][-1:] if _is_unit(word)),
        *(sign for sign in header if sign in "$€£₹¥%"),
    ]
    beside = word_list("headers")["units_beside"]
    local = {key: unit for word in words for key, unit in beside.get(word, {}).items()}
    known = next(filter(None, (local.get(s.casefold()) or known_unit(s) for s in spellings)), "")
    return known or next((text for text in bracketed[:1] if "/" in text or " " not in text), "")


def known_unit(spelling: str) -> str:
    """Return a unit as it is shown, such as "€" for "EUR", or "" if it is not known."""
    return _units().get(spelling.casefold(), _NO_UNIT).shown


def measure_of(unit: str) -> Measure | None:
    """Return what a unit measures, if that is known."""
    return _units().get(unit.casefold().rstrip("."), _NO_UNIT).measure


def _is_unit(word: str) -> bool:
    return word.casefold() in _units() and word not in _ONLY_IN_BRACKETS


@cache
def _units() -> dict[str, _HeaderUnit]:
    return {
        spelling.casefold(): _HeaderUnit(unit, Measure(measure) if measure else None)
        for measure, units in word_list("headers")["units"].items()
        for unit, spellings in units.items()
        for spelling in (unit, *spellings)
    }


def _split_compound(word: str) -> list[str]:
    """Split two known words that are written as one, such as "minplayers"."""
    known = word_list("headers")["glued"]
    heads = (head for head in known if word.startswith(head) and word[len(head) :] in known)
    head = "" if word in known else next(heads, "")
    return [head, word[len(head) :]] if head else [word]
