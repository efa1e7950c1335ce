"""Look up free text, and other words for it, in the items' text."""

import re
from dataclasses import dataclass

import numpy as np

from advisor.catalog import Catalog, Mask
from advisor.catalog.data_files import word_list
from advisor.catalog.search import words_of
from advisor.language.understanding.lexicon.phrases import stems_of
from advisor.language.understanding.lexicon.thesaurus import (
    concept_phrases,
    narrower_names,
    place_names,
)
from advisor.language.understanding.readings.values.lookup import alternative_spellings, halves_of
from advisor.language.understanding.tokens.tokenizer import tokenize
from advisor.language.understanding.tokens.word_classes import frequency, stem_class, word_class

_LONGEST_PHRASE = 5  # words
_CLOSE_FORM = 0.4  # the least strength of a hit that is the word itself, or its plural
_MOST_VARIANTS = 40
_COLLOCATION_FROM = 0.8  # of the items that have all of some words have them in a row
_ADJECTIVE_ENDING = re.compile(r"(ful|ous|friendly|amy|esy|icy|thy|asy|spy|tty|chy|zy|ky)\Z")
_ADJECTIVE_FROM = 2.5  # on the Zipf scale; a rarer word with such an ending is a name
_HALF_FROM, _WORD_FROM = 3.5, 2.0  # on the Zipf scale
_SHORTEST_CODE = 3  # digits; a lone smaller number is a count


@dataclass(frozen=True, eq=False)
class PhraseHits:
    """Some of the user's words, the variants of them in the catalog, and the items with those."""

    text: str
    variants: tuple[str, ...]  # the text, its synonyms and narrower terms, where they are found
    mask: Mask
    attribute: str | None = None  # the one column that was searched
    is_in_names: bool = False  # or in values: anywhere but in descriptions
    is_in_any_cell: bool = False  # in some form, even in a column that is not searched

    @property
    def is_broad(self) -> bool:
        """Whether items can be this without saying so, as they can be "creamy" or "a vegetable"."""
        if _ADJECTIVE_ENDING.search(self.text.lower()) and self.frequency >= _ADJECTIVE_FROM:
            return True
        is_listed = not stem_class("often_unsaid").isdisjoint(stems_of(self.text)[:1])
        return is_listed or bool(narrower_names(self.text))

    @property
    def frequency(self) -> float:
        """How common its rarest word is in English, on the Zipf scale."""
        return min(map(frequency, words_of(self.text)), default=0)


def find_phrase(text: str, catalog: Catalog, attribute: str | None = None) -> PhraseHits:
    """Search for a text as one phrase, in one column or in all."""
    words, mask = catalog.words, np.zeros(len(catalog), np.bool_)
    if _is_a_count(text):
        return PhraseHits(text, (), mask, is_in_any_cell=True)
    candidates = [*_synonyms(text, catalog, attribute), *narrower_names(text), *_other_forms(text)]
    variants: list[str] = []
    for candidate in dict.fromkeys(candidates):
        hits = words.hits(candidate, attribute)
        adds_items = not mask[hits.rows].all()
        if adds_items and hits.strengths.max() >= _CLOSE_FORM and len(variants) < _MOST_VARIANTS:
            variants.append(candidate)
            mask[hits.rows] = True
    columns = (column for variant in variants for column in words.hits_by_column(variant))
    is_in_names = not all(map(words.is_prose, columns))
    return PhraseHits(text, tuple(variants), mask, attribute, is_in_names, words.holds(text))


def _is_a_count(text: str) -> bool:
    is_small_number = text.isdigit() and len(text) < _SHORTEST_CODE
    return is_small_number or text.lower() in word_list("english")["numbers"]


def _synonyms(text: str, catalog: Catalog, attribute: str | None) -> list[str]:
    spellings = alternative_spellings(tokenize(text))
    column = catalog.contents.shown.get(attribute or "")
    if column and column.attribute.meaning.topic in ("place", "address"):
        return [*place_names(text), *spellings]
    # Among cuisines, coffee is a cafe. In a text, that holds only if nothing says coffee.
    is_found = catalog.words.hits_by_column(text)
    if not is_found:
        spellings += _as_two_words(text)
    named = (
        c for c in concept_phrases()[stems_of(text)] if not (is_found and c.topic == "cuisine")
    )
    return [text, *spellings, *(name for concept in named for name in concept.names)]


def _as_two_words(word: str) -> list[str]:
    """Return the ways to write a word as two everyday ones: "spiderman" as Spider-Man."""
    halves = halves_of(word) if word.isalpha() else []
    return [" ".join(pair) for pair in halves if min(map(frequency, pair)) >= _HALF_FROM]


def _other_forms(word: str) -> list[str]:
    """Return the noun behind an adjective, or a noun's adjective: "lemony", "smoke"."""
    word = word.lower()
    noun, adjective = re.sub("(y|ish)$", "", word), word.removesuffix("e") + "y"
    has_adjective = frequency(adjective) >= _WORD_FROM and _is_made_from(adjective, word)
    forms = {noun: _is_made_from(word, noun), adjective: has_adjective}
    return [form for form, is_related in forms.items() if is_related]


def _is_made_from(adjective: str, noun: str) -> bool:
    """Return whether an adjective is much rarer than its noun, which "party" and "part" are not."""
    return noun.isalpha() and len(noun) > 3 and frequency(noun) > frequency(adjective) + 1


def split_phrases(text: str, catalog: Catalog, among: Mask) -> list[PhraseHits]:
    """Split a text into its longest collocations among some items, and search for each."""
    words, found = text.split(), []
    while words:
        for length in range(min(len(words), _LONGEST_PHRASE), 0, -1):
            phrase = find_phrase(" ".join(words[:length]), catalog)
            if length == 1 or _is_collocation(phrase, words[:length], catalog, among):
                break
        found.append(phrase)
        del words[:length]
    stop_words = word_class("fillers") | word_class("generic") | word_class("empty")
    return [p for p in found if words_of(p.text) and p.text.lower() not in stop_words]


def _is_collocation(phrase: PhraseHits, words: list[str], catalog: Catalog, among: Mask) -> bool:
    """Return whether the word lists know a phrase, or its words nearly always come in a row."""
    in_a_row = (phrase.mask & among).sum()
    if concept_phrases()[stems_of(phrase.text)] or (in_a_row and any(map(str.isdigit, words))):
        return bool(phrase.variants)
    anywhere = np.all([among, *(find_phrase(word, catalog).mask for word in words)], axis=0)
    return bool(in_a_row and in_a_row >= _COLLOCATION_FROM * anywhere.sum())
