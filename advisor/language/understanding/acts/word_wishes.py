"""The words that no reading explained, as wishes about the items' text."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from advisor.catalog import Mask
from advisor.language.understanding.acts.phrases import Phrase, phrase_of, phrases_in
from advisor.language.understanding.acts.turn import Turn
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Level, Words
from advisor.language.understanding.readings.evidence import Evidence
from advisor.language.understanding.readings.story import Part
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.term import Term
from advisor.language.understanding.tokens.word_classes import COMMON_FROM, RARE_BELOW
from advisor.moves import AskBest, Constraint, Problem

_TELLING_IN_NAMES_BELOW = COMMON_FROM + 0.6
_BEFORE_A_FEATURE = {"with", "has", "have", "serves", "on"}
_NAME_LIKE = {
    Evidence.PERSON,
    Evidence.PLACE_IN_TEXT,
    Evidence.NAMED_BESIDE,
    Evidence.IN_SEVERAL_COLUMNS,
}
_ONE_PHRASE = {Evidence.CAPITALISED, *_NAME_LIKE}
_BEFORE_AN_ASIDE = {"my", "our", "am", "are", "feel"}
_DENIALS = ("no {}", "{} free", "without {}")  # items that say so must not be ruled out
_OFTEN = 0.3
_A_NAME_BELOW = 3.0  # on the Zipf scale; commoner capitalised words are often adjectives
_BEFORE_A_NOUN = {"a", "an", "the", "my", "our", "some"}
_BEFORE_A_PURPOSE = {"while", "when", "where", "so", "because"}


@dataclass(eq=False)
class WordWish:
    """A phrase, or several with "or" between them."""

    term: Term
    phrases: list[Phrase]
    is_verb: bool = False
    is_weak: bool = False  # it is a verb, a purpose or an aside, and not what the item is

    @property
    def having(self) -> Mask:
        """For each item, whether its text has one of the phrases."""
        return np.asarray(np.any([phrase.having for phrase in self.phrases], axis=0))

    @property
    def wordings(self) -> tuple[str, ...]:
        """What to look for, as the catalog words it."""
        return tuple(wording for phrase in self.phrases for wording in phrase.wordings)

    @property
    def text(self) -> str:
        """As the user worded it."""
        return " or ".join(phrase.text for phrase in self.phrases)

    @property
    def attribute(self) -> str | None:
        """The one column to look in, if any."""
        return self.phrases[0].attribute

    @property
    def frequency(self) -> float:
        """How common its rarest word is in English."""
        return self.phrases[0].frequency

    @property
    def is_certain(self) -> bool:
        """Whether it is surely meant as a name, whatever else the line says."""
        evidence = self.term.reading.evidence if self.term.reading else ()
        is_proper = (
            self.text[0].isupper() and self.term.start > 0 and self.frequency < _A_NAME_BELOW
        )
        if is_proper and self.phrases[0].is_in_names and not self.is_weak and self.is_requested:
            return True
        return not self.term.is_soft and not _NAME_LIKE.isdisjoint(evidence)

    @property
    def is_requested(self) -> bool:
        """Whether it is in the request, and not hedged."""
        return self.term.part is Part.REQUEST and not self.term.is_hedged

    @property
    def is_telling(self) -> bool:
        """Whether the words are distinctive enough to filter by."""
        if not self.is_requested:
            return False
        limit = _TELLING_IN_NAMES_BELOW if self.phrases[0].is_in_names else COMMON_FROM
        return self.is_certain or (
            not self.is_weak and (" " in self.text or self.frequency < limit)
        )

    @property
    def problem(self) -> Problem:
        """Why it is not met, if it is not."""
        if self.wordings:
            return Problem.NOT_TOGETHER
        return Problem.NOT_UNDERSTOOD if self.phrases[0].is_held else Problem.NOT_FOUND

    def fits_in(self, required: "list[WordWish]") -> bool:
        """A move holds only one choice of wordings, which goes to the first wish that has one."""
        choices = (w for w in required if len(w.wordings) > 1 and w.attribute == self.attribute)
        return len(self.wordings) == 1 or next(choices, self) is self


def refusal_in(term: Term, turn: Turn) -> WordWish:
    """The whole phrase if some item has it; else its one rare word, if it has just one."""
    assert isinstance(term.sense, Words)
    whole = phrase_of(term.sense.text, turn.catalog, term.sense.attribute)
    parts = [] if whole.wordings else [phrase_of(word, turn.catalog) for word in whole.text.split()]
    rare = [part for part in parts if part.wordings and part.frequency < RARE_BELOW]
    denials = (phrase_of(form.format(whole.text), turn.catalog).having for form in _DENIALS)
    is_often_denied = sum(having.sum() for having in denials) > _OFTEN * whole.having.sum()
    is_verb = _is_verb(term, turn)
    return WordWish(term, rare if len(rare) == 1 else [whole], is_verb, is_verb or is_often_denied)


def wishes_in(terms: list[tuple[Term, Clause]], turn: Turn, among: Mask) -> list[WordWish]:
    """A wish for each phrase of the terms. `among` are the items that meet the other wishes."""
    wishes: list[WordWish] = []
    for term, clause in terms:
        assert isinstance(term.sense, Words)
        is_name = term.reading and not _ONE_PHRASE.isdisjoint(term.reading.evidence)
        if is_name:
            phrases = [phrase_of(term.sense.text, turn.catalog, term.sense.attribute)]
        else:
            phrases = phrases_in(term.sense.text, turn.catalog, among)
        before = clause.before(term, 2).terms
        is_alternative = (
            len(before) == 2 and wishes and before[0] is wishes[-1].term and before[1].has(Cue.OR)
        )
        if phrases and is_alternative:
            wishes[-1].phrases.append(phrases.pop(0))
        is_purpose = _is_purpose(term, clause, turn)
        for position, phrase in enumerate(phrases):
            is_verb = position == 0 and _is_verb(term, turn) and " " not in phrase.text
            is_aside = is_purpose and phrase.frequency >= RARE_BELOW - 0.5
            is_weak = is_verb or is_aside or phrase.is_broad or _is_incidental(term, phrase, turn)
            wishes.append(WordWish(term, [phrase], is_verb, is_weak))
    return wishes


def _is_verb(term: Term, turn: Turn) -> bool:
    return not term.reading and turn.utterance.is_verb(term.start)


def _is_incidental(term: Term, phrase: Phrase, turn: Turn) -> bool:
    """Beside other wishes, an everyday word filters only after "with", "about" or the like."""
    is_marked = (
        not _BEFORE_A_FEATURE.isdisjoint(term.follows)
        or turn.utterance[term.start - 1].word == "about"
    )
    has_others = any(isinstance(move, Constraint) and not move.soft for move in turn.moves)
    is_ranked_already = (
        turn.said(AskBest)
        or any(t.is_thing and t.is_soft for t in turn.used)
        or any(isinstance(t.sense, Level) for t in turn.used)
    )
    return (
        has_others
        and not (is_marked or is_ranked_already or turn.utterance[term.start].is_capitalised)
        and phrase.frequency >= RARE_BELOW
        and " " not in phrase.text
    )


def _is_purpose(term: Term, clause: Clause, turn: Turn) -> bool:
    """After "to keep", "while" or "for", or anywhere in a request whose purpose gave hints."""
    requested = (one for one in turn.used if one.part is Part.REQUEST and one.sense is None)
    earlier = turn.utterance.tokens[clause.terms[0].start : term.start + 1]
    has_infinitive = any(
        a.word == "to" and b.word not in _BEFORE_A_NOUN for a, b in pairwise(earlier)
    )
    opens = has_infinitive or not _BEFORE_A_PURPOSE.isdisjoint(token.word for token in earlier)
    is_aside = turn.utterance[term.start - 1].word in _BEFORE_AN_ASIDE or turn.utterance.is_implied(
        term.start
    )
    return opens or is_aside or "for" in term.follows or any(requested)
