"""Free text as wishes about the items' text, and how much weight each wish can bear."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from advisor.catalog import Catalog, Mask
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.acts.phrase_search import PhraseHits, find_phrase, split_phrases
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import FreeText, Level
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import Term
from advisor.language.understanding.tokens.word_classes import COMMON_FROM, RARE_BELOW
from advisor.moves import AskBest, Problem

# On the Zipf scale.
_DISTINCTIVE_IN_NAMES_BELOW = COMMON_FROM + 0.6
_PROPER_NAME_BELOW = 3.0  # commoner capitalised words are often adjectives
_EVERYDAY_FROM = RARE_BELOW - 0.5

_NAME_EVIDENCE = {
    Evidence.PERSON,
    Evidence.PLACE_IN_TEXT,
    Evidence.NAMED_BESIDE,
    Evidence.IN_SEVERAL_COLUMNS,
}
_BEFORE_A_FEATURE = {"with", "has", "have", "serves", "on"}
_BEFORE_AN_ASIDE = {"my", "our", "am", "are", "feel"}
_BEFORE_A_NOUN = {"a", "an", "the", "my", "our", "some"}
_BEFORE_A_PURPOSE = {"while", "when", "where", "so", "because"}
_DENIALS = ("no {}", "{} free", "without {}")  # items that say so must not be ruled out
_OFTEN_DENIED_FROM = 0.3  # of the items that have the words


@dataclass(eq=False)
class TextWish:
    """A phrase that is wanted or refused, or several with "or" between them."""

    term: Term
    phrases: list[PhraseHits]
    is_verb: bool = False
    is_weak: bool = False  # it is a verb, a purpose or an aside, and not what the item is

    @property
    def mask(self) -> Mask:
        """For each item, whether its text has one of the phrases."""
        return np.asarray(np.any([phrase.mask for phrase in self.phrases], axis=0))

    @property
    def variants(self) -> tuple[str, ...]:
        """What to search for, in the catalog's words; none if no item has any."""
        return tuple(variant for phrase in self.phrases for variant in phrase.variants)

    @property
    def text(self) -> str:
        """The wish in the user's words."""
        return " or ".join(phrase.text for phrase in self.phrases)

    @property
    def attribute(self) -> str | None:
        """The one column to search, if any."""
        return self.phrases[0].attribute

    @property
    def frequency(self) -> float:
        """How common the first phrase's rarest word is in English, on the Zipf scale."""
        return self.phrases[0].frequency

    @property
    def is_in_names(self) -> bool:
        """Whether the first phrase is in some item's name or values, and not only in prose."""
        return self.phrases[0].is_in_names

    @property
    def is_firm(self) -> bool:
        """Whether it is in the request, and not hedged."""
        return self.term.is_requested and not self.term.is_hedged

    @property
    def is_name(self) -> bool:
        """Whether it is surely meant as a name, whatever else the utterance says."""
        if not self.term.is_soft and not _NAME_EVIDENCE.isdisjoint(self.term.evidence):
            return True
        is_capitalised = self.text[0].isupper() and self.term.start > 0
        is_proper_name = is_capitalised and self.frequency < _PROPER_NAME_BELOW and self.is_in_names
        return is_proper_name and self.is_firm and not self.is_weak

    @property
    def can_filter(self) -> bool:
        """Whether the words are firm and distinctive enough to remove items."""
        limit = _DISTINCTIVE_IN_NAMES_BELOW if self.is_in_names else COMMON_FROM
        is_distinctive = " " in self.text or self.frequency < limit
        return self.is_firm and (self.is_name or (is_distinctive and not self.is_weak))

    @property
    def problem(self) -> Problem:
        """What to tell the user if no match has the words."""
        if self.variants:
            return Problem.NOT_TOGETHER
        return Problem.NOT_UNDERSTOOD if self.phrases[0].is_in_any_cell else Problem.NOT_FOUND

    def fits_in_a_move(self, filters: "list[TextWish]") -> bool:
        """Return whether a move has room for it: only a column's first such wish gets `any_of`."""
        rivals = (w for w in filters if len(w.variants) > 1 and w.attribute == self.attribute)
        return len(self.variants) == 1 or next(rivals, self) is self


def refused_text(term: Term, parse: Parse) -> TextWish:
    """Return what a term refuses: its whole phrase if some item has it, else its one rare word."""
    assert isinstance(term.sense, FreeText)
    catalog = parse.catalog
    whole = find_phrase(term.sense.text, catalog, term.sense.attribute)
    parts = [] if whole.variants else [find_phrase(word, catalog) for word in whole.text.split()]
    rare = [part for part in parts if part.variants and part.frequency < RARE_BELOW]
    denials = sum(find_phrase(form.format(whole.text), catalog).mask.sum() for form in _DENIALS)
    is_often_denied = denials > _OFTEN_DENIED_FROM * whole.mask.sum()
    is_verb = _is_verb(term, parse)
    return TextWish(term, rare if len(rare) == 1 else [whole], is_verb, is_verb or is_often_denied)


def wanted_text(terms: Mapping[Term, Clause], parse: Parse, among: Mask) -> list[TextWish]:
    """Return a wish for each phrase of the terms. `among` marks the items that still match."""
    wishes: list[TextWish] = []
    for term, clause in terms.items():
        phrases = _phrases_of(term, parse.catalog, among)
        if parse.has_move(AskBest):
            phrases = [_in_names_if_mostly_there(phrase, parse.catalog) for phrase in phrases]
        if phrases and wishes and _is_alternative_to(wishes[-1].term, term, clause):
            wishes[-1].phrases.append(phrases.pop(0))
        is_purpose = _is_purpose(term, clause, parse)
        for phrase in phrases:
            is_verb = phrase is phrases[0] and " " not in phrase.text and _is_verb(term, parse)
            is_aside = is_purpose and phrase.frequency >= _EVERYDAY_FROM
            is_descriptive = phrase.is_broad or _suggests_a_level(term, phrase)
            is_weak = is_verb or is_aside or is_descriptive or _is_incidental(term, phrase, parse)
            wishes.append(TextWish(term, [phrase], is_verb, is_weak))
    return wishes


def _phrases_of(term: Term, catalog: Catalog, among: Mask) -> list[PhraseHits]:
    assert isinstance(term.sense, FreeText)
    text = term.sense.text
    is_one_title = Evidence.CAPITALISED in term.evidence and " and " not in text  # not two names
    if is_one_title or not _NAME_EVIDENCE.isdisjoint(term.evidence):
        return [find_phrase(text, catalog, term.sense.attribute)]
    return split_phrases(text, catalog, among)


def _in_names_if_mostly_there(phrase: PhraseHits, catalog: Catalog) -> PhraseHits:
    """Search only the names for a proper name, so that a passing mention is not "the cheapest"."""
    column = catalog.contents.schema.name_column
    if column is None or phrase.attribute or phrase.frequency >= _PROPER_NAME_BELOW:
        return phrase
    named = find_phrase(phrase.text, catalog, column)
    return named if phrase.mask.sum() > named.mask.sum() >= phrase.mask.sum() / 2 else phrase


def _is_alternative_to(earlier: Term, term: Term, clause: Clause) -> bool:
    before = clause.before(term, 2).terms
    return len(before) == 2 and before[0] is earlier and before[1].has(Cue.OR)


def _is_verb(term: Term, parse: Parse) -> bool:
    return not term.reading and parse.utterance.is_verb(term.start)


def _suggests_a_level(term: Term, phrase: PhraseHits) -> bool:
    """Return True for "in-depth": everyday words for what an item can be without saying so."""
    has_level = any(isinstance(hint.wish, Level) for hint in term.hints)
    return has_level and phrase.frequency >= RARE_BELOW


def _is_incidental(term: Term, phrase: PhraseHits, parse: Parse) -> bool:
    """Return whether an everyday word stands beside other wishes, with no "with" or "about"."""
    is_everyday_word = phrase.frequency >= RARE_BELOW and " " not in phrase.text
    if not is_everyday_word or not parse.has_constraint(soft=False):
        return False
    is_marked = (
        not _BEFORE_A_FEATURE.isdisjoint(term.fillers)
        or parse.utterance[term.start - 1].word == "about"
        or parse.utterance[term.start].is_capitalised
    )
    return not (is_marked or _is_ranked_already(parse))


def _is_ranked_already(parse: Parse) -> bool:
    ranking = (isinstance(t.sense, Level) or (t.is_entity and t.is_soft) for t in parse.used)
    return parse.has_move(AskBest) or any(ranking)


def _is_purpose(term: Term, clause: Clause, parse: Parse) -> bool:
    """Return whether a term is about the occasion: after "to keep", "while", "for" or "my"."""
    utterance = parse.utterance
    words = [token.word for token in utterance.tokens[clause.terms[0].start : term.start + 1]]
    has_infinitive = any(a == "to" and b not in _BEFORE_A_NOUN for a, b in pairwise(words))
    if has_infinitive or not _BEFORE_A_PURPOSE.isdisjoint(words) or "for" in term.fillers:
        return True
    if utterance[term.start - 1].word in _BEFORE_AN_ASIDE or utterance.is_fallback_request(
        term.start
    ):
        return True
    # So is every word of a request whose purpose gave hints.
    return any(used.is_requested and used.sense is None for used in parse.used)
