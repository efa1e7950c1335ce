"""Split a sequence of terms into clauses."""

from dataclasses import dataclass, field

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Degree, ItemReference, Wish
from advisor.language.understanding.readings.segments import Segment
from advisor.language.understanding.scope.terms import Stance, Term

_CLAUSE_OPENERS = (Cue.BUT, Cue.SO, Cue.WANT, Cue.TELL, Cue.TAKE)
_OPENERS_AFTER_AND = (Cue.INDIFFERENT, Cue.ANY, Cue.DROP, Cue.SOFT)  # "Thai and any price"
_LEAD_INS = (Cue.OR, Cue.ALSO, Cue.ALWAYS, Cue.CORRECTION, Cue.SOFT)  # never a clause alone
_LONGEST_LIST = 30  # terms
_ALL = 1_000  # terms


@dataclass
class Clause:
    """A sequence of terms: one clause of an utterance, or any other stretch of it."""

    terms: list[Term] = field(default_factory=list)
    is_question: bool = False  # its sentence ends in a question mark

    def has(self, *cues: Cue) -> bool:
        """Return whether some term is any of the cues."""
        return any(term.has(*cues) for term in self.terms)

    def starts_with(self, *cues: Cue) -> bool:
        """Return whether the first term is any of the cues."""
        return bool(self.terms) and self.terms[0].has(*cues)

    def before(self, term: Term, count: int = _ALL) -> "Clause":
        """Return the terms before a term, or the nearest `count` of them."""
        position = self.terms.index(term)
        return Clause(self.terms[max(position - count, 0) : position])

    def after(self, term: Term, count: int = _ALL) -> "Clause":
        """Return the terms after a term, or the nearest `count` of them."""
        position = self.terms.index(term) + 1
        return Clause(self.terms[position : position + count])

    def within(self, segment: Segment) -> "Clause":
        """Return the terms that start in a segment."""
        return Clause([term for term in self.terms if segment.start <= term.start < segment.end])

    @property
    def entities(self) -> list[Term]:
        """The terms that refer to a column, a column's values or an item."""
        return [term for term in self.terms if term.is_entity]

    @property
    def free_text(self) -> list[Term]:
        """The terms that are words to search for."""
        return [term for term in self.terms if term.is_free_text]

    @property
    def item(self) -> ItemReference | None:
        """The first item that a term refers to."""
        return next(
            (term.sense for term in self.terms if isinstance(term.sense, ItemReference)), None
        )

    @property
    def asks_about_it(self) -> bool:
        """Whether it is a yes/no question about an item: "is it quiet?", "do they deliver"."""
        if not self.is_question:
            return self.starts_with(Cue.IS_IT, Cue.DO_THEY)
        is_short = len(self.terms) == 2 and self.terms[1].is_free_text  # "is there wifi?"
        return self.has(Cue.IS_IT, Cue.DO_THEY) or (is_short and self.has(Cue.IS_THERE))

    @property
    def asks_how_many(self) -> bool:
        """Whether it opens with "how many"."""
        return bool(self.terms) and self.terms[0].text.lower() == "how many"

    @property
    def states_a_value(self) -> bool:
        """Whether it has a value or a comparative that it does not merely ask about."""
        stated = (term for term in self.terms if term.stance is not Stance.INQUIRE)
        return any(isinstance(term.sense, Wish | Degree) for term in stated)


def join_clauses(clauses: list[Clause]) -> Clause:
    """Return the terms of all the clauses as one sequence."""
    return Clause([term for clause in clauses for term in clause.terms])


def split_clauses(terms: list[Term]) -> list[Clause]:
    """Split terms at punctuation, before a word such as "but", and at the edges of a story."""
    clauses, sentence_start = [Clause()], 0
    for position, term in enumerate(terms):
        current = clauses[-1]
        if term.has(Cue.STOP):
            for clause in clauses[sentence_start:]:
                clause.is_question = term.text == "?"
            sentence_start = len(clauses)
            clauses.append(Clause())
        elif term.has(Cue.COMMA) and not _is_list_comma(terms, position):
            if not _is_only_always(current):
                clauses.append(Clause())
        elif _opens_a_clause(term, current):
            clauses.append(Clause([term]))
        else:
            current.terms.append(term)
    return [clause for clause in clauses if clause.terms]


def _is_only_always(clause: Clause) -> bool:
    """Return True for the opening of "from now on, no Thai", which belongs with what follows."""
    return len(clause.terms) == 1 and clause.has(Cue.ALWAYS) and not clause.has(Cue.NOT)


def _opens_a_clause(term: Term, current: Clause) -> bool:
    if all(earlier.has(*_LEAD_INS) for earlier in current.terms):
        return False
    last = current.terms[-1]
    opens_after_and = last.has(Cue.AND) and term.has(*_OPENERS_AFTER_AND)
    return term.has(*_CLAUSE_OPENERS) or opens_after_and or term.part is not last.part


def _is_list_comma(terms: list[Term], comma: int) -> bool:
    """Return True for "Thai, Greek or Korean", and False for the correction "not Thai, Greek"."""
    if comma == 0 or (first := terms[comma - 1]).sense is None:
        return False
    has_conjunction = False
    for term in terms[comma + 1 : comma + _LONGEST_LIST]:
        if term.has(Cue.COMMA):
            continue
        if term.has(Cue.OR, Cue.AND):
            has_conjunction = True
        elif first.is_column_name:
            return term.is_column_name and {"need", "want"}.isdisjoint(term.fillers)
        elif not _can_share_a_list(first, term):
            return False
        elif has_conjunction:
            return True
    return False


def _can_share_a_list(first: Term, term: Term) -> bool:
    if term.sense is None:
        return False
    return term.attribute == first.attribute or term.is_free_text or first.is_free_text
