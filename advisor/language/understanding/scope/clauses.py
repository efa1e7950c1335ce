"""Terms to clauses."""

from dataclasses import dataclass, field

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Degree, Name, Named, Wish
from advisor.language.understanding.scope.term import Stance, Term

_OPEN_A_CLAUSE = (Cue.BUT, Cue.SO, Cue.WANT, Cue.TELL, Cue.TAKE)
_LONGEST_LIST = 30  # terms


@dataclass
class Clause:
    """Some terms in a row."""

    terms: list[Term] = field(default_factory=list)
    is_question: bool = False

    def has(self, *cues: Cue) -> bool:
        """Whether some term is any of the cues."""
        return any(term.has(*cues) for term in self.terms)

    def before(self, term: Term, count: int = 1_000) -> "Clause":
        """At most so many of the terms before one."""
        position = self.terms.index(term)
        return Clause(self.terms[max(position - count, 0) : position])

    def after(self, term: Term, count: int = 1_000) -> "Clause":
        """At most so many of the terms after one."""
        position = self.terms.index(term) + 1
        return Clause(self.terms[position : position + count])

    @property
    def things(self) -> list[Term]:
        """The terms about a column or an item."""
        return [term for term in self.terms if term.is_thing]

    @property
    def item(self) -> Named | None:
        """The first item that it names."""
        return next((term.sense for term in self.terms if isinstance(term.sense, Named)), None)

    @property
    def asks_about_it(self) -> bool:
        """Whether it is like "is it quiet?" or "do they have karaoke"."""
        asking = (Cue.IS_IT, Cue.DO_THEY)
        if self.is_question and len(self.terms) == 2 and self.terms[1].is_words:
            return self.has(*asking, Cue.IS_THERE)  # "is there wifi?"
        return self.has(*asking) if self.is_question else Clause(self.terms[:1]).has(*asking)

    @property
    def asks_how_many(self) -> bool:
        """Whether it opens with those words."""
        return any(term.words.lower() == "how many" for term in self.terms[:1])

    @property
    def states_a_value(self) -> bool:
        """Whether it wishes for something, and does not only ask about it."""
        stated = (term for term in self.terms if term.stance is not Stance.INQUIRE)
        return any(isinstance(term.sense, Wish | Degree) for term in stated)


def split_clauses(terms: list[Term]) -> list[Clause]:
    """A clause ends at punctuation, before a word such as "but", and at a story's edges."""
    clauses, sentence_start = [Clause()], 0
    for position, term in enumerate(terms):
        so_far = clauses[-1]
        if term.has(Cue.STOP):
            for clause in clauses[sentence_start:]:
                clause.is_question = term.words == "?"
            sentence_start = len(clauses)
            clauses.append(Clause())
        elif term.has(Cue.COMMA) and not _joins_a_list(terms, position):
            clauses.append(Clause())
        elif _opens_a_clause(term, so_far):
            clauses.append(Clause([term]))
        else:
            so_far.terms.append(term)
    return [clause for clause in clauses if clause.terms]


def _opens_a_clause(term: Term, so_far: Clause) -> bool:
    leads = (Cue.OR, Cue.ALSO, Cue.ALWAYS, Cue.CORRECTION, Cue.SOFT)
    if all(earlier.has(*leads) for earlier in so_far.terms):
        return False
    last = so_far.terms[-1]
    gives_up = last.has(Cue.AND) and term.has(Cue.INDIFFERENT, Cue.ANY, Cue.DROP, Cue.SOFT)
    return term.has(*_OPEN_A_CLAUSE) or gives_up or term.part is not last.part


def _joins_a_list(terms: list[Term], comma: int) -> bool:
    """True in "Thai, Greek or Korean"; false in the correction "not Thai, Greek"."""
    if comma == 0 or (first := terms[comma - 1]).sense is None:
        return False
    is_joined = False
    for term in terms[comma + 1 : comma + _LONGEST_LIST]:
        if term.has(Cue.OR, Cue.AND, Cue.COMMA):
            is_joined = is_joined or not term.has(Cue.COMMA)
        elif isinstance(first.sense, Name):
            return isinstance(term.sense, Name) and not {"need", "want"} & set(term.follows)
        elif term.sense is None or not (
            term.attribute == first.attribute or term.is_words or first.is_words
        ):
            return False
        elif is_joined:
            return True
    return False
