"""Finding the words that no reading explained, or other words for them, in the items' text."""

import re
from dataclasses import dataclass

import numpy as np

from advisor.catalog import Catalog, Mask
from advisor.catalog.search import words_of
from advisor.catalog.shipped import word_list
from advisor.language.understanding.lexicon.phrases import stems_of
from advisor.language.understanding.lexicon.vocabulary import concepts, narrower_names, place_names
from advisor.language.understanding.readings.value_matches import spellings_of
from advisor.language.understanding.tokens.tokenizer import tokenize
from advisor.language.understanding.tokens.word_classes import frequency, stem_class, word_class

_LONGEST_PHRASE = 5  # words
_CLOSE_FORM = 0.4  # the least strength of a hit that is the word itself, or its plural
_MOST_WORDINGS = 40
_ONE_THING_FROM = 0.8  # of the items that have all of some words have them in a row
_ADJECTIVES = (
    "ful",
    "ous",
    "friendly",
    "amy",
    "esy",
    "icy",
    "thy",
    "asy",
    "spy",
    "tty",
    "chy",
    "zy",
    "ky",
)
_AN_ADJECTIVE_FROM = 2.5
_SHORTEST_CODE = 3  # digits; a lone smaller number is a count


@dataclass(frozen=True, eq=False)
class Phrase:
    """Some of the user's words, the wordings of them that the catalog has, and which items do."""

    text: str
    wordings: tuple[str, ...]
    having: Mask
    attribute: str | None = None
    is_in_names: bool = False  # or in values: anywhere but in descriptions
    is_held: bool = False  # by some cell, in some form

    @property
    def is_broad(self) -> bool:
        """Whether items can be this without saying so, as they can be "creamy" or "a vegetable"."""
        is_adjective = (
            self.text.lower().endswith(_ADJECTIVES) and self.frequency >= _AN_ADJECTIVE_FROM
        )
        is_listed = not stem_class("often_unsaid").isdisjoint(stems_of(self.text)[:1])
        return is_adjective or is_listed or bool(narrower_names(self.text))

    @property
    def frequency(self) -> float:
        """How common its rarest word is in English."""
        return min(map(frequency, words_of(self.text)), default=0)


def phrase_of(text: str, catalog: Catalog, attribute: str | None = None) -> Phrase:
    """The text as one phrase."""
    words, having = catalog.words, np.zeros(len(catalog), np.bool_)
    if (text.isdigit() and len(text) < _SHORTEST_CODE) or text.lower() in word_list("english")[
        "numbers"
    ]:
        return Phrase(text, (), having, is_held=True)
    wordings: list[str] = []
    for wording in dict.fromkeys(
        [*_synonyms(text, catalog, attribute), *narrower_names(text), *_noun_of(text)]
    ):
        hits = words.hits(wording, attribute)
        is_new = not having[hits.rows].all()
        if is_new and hits.strengths.max() >= _CLOSE_FORM and len(wordings) < _MOST_WORDINGS:
            wordings.append(wording)
            having[hits.rows] = True
    columns = (column for wording in wordings for column in words.hits_by_column(wording))
    is_in_names = not all(map(words.is_prose, columns))
    return Phrase(text, tuple(wordings), having, attribute, is_in_names, words.holds(text))


def _synonyms(text: str, catalog: Catalog, attribute: str | None) -> list[str]:
    """Among cuisines, coffee is a cafe. In a text, that holds only if nothing says coffee."""
    column = catalog.contents.shown.get(attribute or "")
    if column and column.attribute.meaning.topic in ("place", "address"):
        return [*place_names(text), *spellings_of(tokenize(text))]
    is_said = catalog.words.hits_by_column(text)
    named = (c for c in concepts()[stems_of(text)] if not (is_said and c.topic == "cuisine"))
    return [
        text,
        *spellings_of(tokenize(text)),
        *(name for concept in named for name in concept.names),
    ]


def _noun_of(adjective: str) -> list[str]:
    """The noun of an adjective that is the rarer word: lemon for "lemony"."""
    noun = re.sub("(y|ish)$", "", adjective.lower())
    return [noun] if len(noun) > 3 and frequency(noun) > frequency(adjective) + 1 else []


def phrases_in(text: str, catalog: Catalog, among: Mask) -> list[Phrase]:
    """A run of words, cut into the longest phrases that are one thing for the items `among`."""
    words, found = text.split(), []
    while words:
        for length in range(min(len(words), _LONGEST_PHRASE), 0, -1):
            phrase = phrase_of(" ".join(words[:length]), catalog)
            if length == 1 or _is_one_thing(phrase, words[:length], catalog, among):
                break
        found.append(phrase)
        del words[:length]
    idle = word_class("fillers") | word_class("generic") | word_class("empty")
    return [p for p in found if words_of(p.text) and p.text.lower() not in idle]


def _is_one_thing(phrase: Phrase, words: list[str], catalog: Catalog, among: Mask) -> bool:
    """The word lists know it, or nearly all items that have its words have them in a row."""
    whole = (phrase.having & among).sum()
    if concepts()[stems_of(phrase.text)] or (whole and any(map(str.isdigit, words))):
        return bool(phrase.wordings)
    apart = np.all([among, *(phrase_of(word, catalog).having for word in words)], axis=0)
    return bool(whole and whole >= _ONE_THING_FROM * apart.sum())
