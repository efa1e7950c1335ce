"""Find the values of choice and list columns that have some words."""

import re
from collections import Counter
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from advisor.catalog import Catalog, Column
from advisor.catalog.search import stem_words, words_of
from advisor.catalog.search.word_index import WordIndex, is_inflection
from advisor.language.understanding.lexicon.phrases import Phrase
from advisor.language.understanding.tokens.word_classes import COMMON_FROM, frequency, word_class

PROPER_NAME_TOPICS = ("place", "brand", "author", "cast", "person")  # topics
_PARTS = re.compile(r"[,/()|:>]| - | & ")
_DENIALS = frozenset({"no", "not", "non", "without", "semi", "anti"})
_GENERIC_SHARE, _GENERIC_FROM = 0.12, 3  # of a column's values have such a word
_LONGEST_VALUE = 14  # words
_MANY_VALUES = 30
_NEGLIGIBLE = 0.1  # of the items that have the words
_MOST_COMPARED = 2_000  # values


class Fit(IntEnum):
    """How much of a value some words make up."""

    PART = 1  # "auction" in "Turn Order: Sealed Auction"
    CORE = 2  # "horror" in "Horror Movies", "Paris" in "Paris, France"
    WHOLE = 3


class ValueMatch(NamedTuple):
    """The values of one column that some words stand for."""

    attribute: str
    codes: tuple[int, ...]
    fit: Fit
    is_distant: bool = False  # the words share only their stems with the value's
    wider: tuple[int, ...] = ()  # every value that has the words: "French Bistro" for French


class ValueFinder:
    """A search of the catalog's values by their words, which judges how well each fits."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._generic: dict[str, frozenset[str]] = {}
        worded = (name for name, column in catalog.columns.items() if column.has_words)
        self._indexes = {name: catalog.words.index(name) for name in worded}
        self._words = frozenset(chain.from_iterable(own.words for own in self._indexes.values()))
        self.find = lru_cache(maxsize=4096)(self._find)

    @cached_property
    def words(self) -> list[str]:
        """The words of all values, without numbers, in alphabetical order."""
        return sorted(filter(str.isalpha, self._words))

    def has(self, *words: str) -> bool:
        """Return whether each of the words is in some value."""
        return self._words.issuperset(words)

    def _find(self, text: str) -> tuple[ValueMatch, ...]:
        """Return a match for each column that has the words in some value."""
        words = words_of(text)
        stems = tuple(stem_words(words))
        names = (n for n, own in self._indexes.items() if stems and own.forms.keys() >= set(stems))
        return tuple(filter(None, (self._match(name, words, stems) for name in names)))

    def _match(self, name: str, words: list[str], stems: Phrase) -> ValueMatch | None:
        column = self._catalog.columns[name]
        spelled = self._candidates(column, words)
        inflected = [code for code, own in spelled.items() if _has_forms_of(own, words)]
        fits = {code: self._fit(column, code, stems) for code in inflected or spelled}
        # Words inside a long value are searched for, as those of any text are.
        fits = {
            code: fit
            for code, fit in fits.items()
            if fit is Fit.WHOLE or len(spelled[code]) <= _LONGEST_VALUE
        }
        best = max(fits.values(), default=None)
        if best is None or (best < Fit.WHOLE and _is_uninformative(column, stems, len(fits))):
            return None
        is_exact = column.is_graded or column.attribute.meaning.topic in (
            *PROPER_NAME_TOPICS,
            "size",
        )
        wider = () if is_exact else tuple(fits)
        return ValueMatch(name, _meant_codes(column, fits, stems), best, not inflected, wider)

    def _candidates(self, column: Column, words: list[str]) -> dict[int, list[str]]:
        """Return the words of each value that has the given words, by the value's code."""
        attribute = column.attribute
        index = self._indexes[attribute.name]
        codes = index.find(words)[0][:_MOST_COMPARED].tolist()
        if not codes and len(words) > 1 and attribute.meaning.topic not in PROPER_NAME_TOPICS:
            codes = _with_all(index, words)[:_MOST_COMPARED]  # "Deck, Bag and Pool Building"
        spelled = {code: words_of(attribute.values[code]) for code in codes}
        denials = _DENIALS.difference(words)  # "No Smoking" is no answer to "smoking"
        return {code: own for code, own in spelled.items() if denials.isdisjoint(own)}

    def _fit(self, column: Column, code: int, stems: Phrase) -> Fit:
        value = column.attribute.values[code]
        if _stems(value) == stems:
            return Fit.WHOLE
        generic = self._generic_words(column).difference(stems)
        if column.attribute.meaning.topic in PROPER_NAME_TOPICS and _is_common(stems):
            generic = frozenset()  # "Zion" is Zion National Park, but "north" is not North Park
        parts = map(_stems, [value, *_PARTS.split(value)])
        cores = (tuple(stem for stem in part if stem not in generic) for part in parts)
        return Fit.CORE if stems in cores else Fit.PART

    def _generic_words(self, column: Column) -> frozenset[str]:
        """Return the words that people leave out of a value: the label's, and those many share."""
        attribute = column.attribute
        if attribute.name not in self._generic:
            values = attribute.values[:_MOST_COMPARED]
            uses = Counter(stem for value in values for stem in set(_stems(value)))
            often = max(_GENERIC_FROM, _GENERIC_SHARE * len(values))
            shared = (stem for stem, count in uses.items() if count >= often)
            own = _stems(f"{attribute.label} {self._catalog.contents.schema.noun}")
            always = () if column.is_graded else (*shared, *stem_words(list(word_class("generic"))))
            self._generic[attribute.name] = frozenset((*own, *always))
        return self._generic[attribute.name]


@lru_cache(maxsize=20_000)
def _stems(text: str) -> Phrase:
    return tuple(stem_words(words_of(text)))


def _meant_codes(column: Column, fits: dict[int, Fit], stems: Phrase) -> tuple[int, ...]:
    """Return the values that fit best, and their subtypes if those have more items.

    "North Indian" is a subtype of "Indian".
    """
    best, topic = max(fits.values()), column.attribute.meaning.topic
    if column.is_graded or topic == "size":
        return tuple(code for code, fit in fits.items() if fit == best)
    named = [code for code, fit in fits.items() if fit >= min(best, Fit.CORE)]
    if topic in PROPER_NAME_TOPICS:
        return tuple(sorted(named))
    count = column.totals[named].sum()
    if topic == "features" or count < _NEGLIGIBLE * column.totals[list(fits)].sum():
        return tuple(fits)
    values = column.attribute.values
    subtypes = [c for c in fits if c not in named and _stems(values[c])[-len(stems) :] == stems]
    is_widened = topic == "colour" or column.totals[subtypes].sum() > count
    return tuple(sorted(named + subtypes if is_widened else named))


def _is_uninformative(column: Column, stems: Phrase, value_count: int) -> bool:
    """Return True for "room" among room types, and for a word that most of many values have."""
    is_in_label = set(_stems(column.attribute.label)).issuperset(stems)
    return is_in_label or value_count > max(column.size / 2, _MANY_VALUES)


def _is_common(stems: Phrase) -> bool:
    return len(stems) == 1 and frequency(stems[0]) >= COMMON_FROM


def _with_all(index: WordIndex, words: list[str]) -> list[int]:
    """Return the values that have all the words, in any order. None may be a stop word."""
    stop_words = word_class("fillers") | word_class("empty")
    if not all(word.isalpha() and word not in stop_words for word in words):
        return []
    return sorted(set.intersection(*(set(index.find([word])[0].tolist()) for word in words)))


def _has_forms_of(spelled: list[str], words: list[str]) -> bool:
    return all(word in spelled or any(is_inflection(word, s) for s in spelled) for word in words)
