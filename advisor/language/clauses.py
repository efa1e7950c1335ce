"""Step 4: terms to clauses."""

from dataclasses import dataclass, field

from advisor.language.senses import Degree, Name, Named, Span, Values
from advisor.language.term import Stance, Term

_OPEN_A_CLAUSE = ("but", "so", "want", "tell", "take")
_LONGEST_LIST = 30  # terms


@dataclass
class Clause:
    terms: list[Term] = field(default_factory=list)
    is_question: bool = False

    def has(self, *cues: str) -> bool:
        return any(term.has(*cues) for term in self.terms)

    def before(self, term: Term, count: int = 1_000) -> "Clause":
        position = self.terms.index(term)
        return Clause(self.terms[max(position - count, 0) : position])

    def after(self, term: Term, count: int = 1_000) -> "Clause":
        position = self.terms.index(term) + 1
        return Clause(self.terms[position : position + count])

    def qualifier_of(self, term: Term) -> Term | None:
        """An unknown word that narrows a thing: to refuse "heated pools" is not to refuse pools."""
        earlier = self.before(term, 2).terms
        is_between = len(earlier) == 2 and earlier[0].has("not") and earlier[1].is_unknown
        return earlier[1] if is_between and not earlier[1].follows and not term.follows else None

    @property
    def things(self) -> list[Term]:
        return [term for term in self.terms if term.sense is not None]

    @property
    def item(self) -> Named | None:
        return next((term.sense for term in self.terms if isinstance(term.sense, Named)), None)

    @property
    def states_a_value(self) -> bool:
        stated = (term for term in self.terms if term.stance is not Stance.INQUIRE)
        return any(isinstance(term.sense, Values | Span | Degree) for term in stated)


def split_clauses(terms: list[Term]) -> list[Clause]:
    clauses, sentence_start = [Clause()], 0
    for position, term in enumerate(terms):
        so_far = clauses[-1]
        if term.has("stop"):
            for clause in clauses[sentence_start:]:
                clause.is_question = term.words == "?"
            sentence_start = len(clauses)
            clauses.append(Clause())
        elif term.has("comma") and not _joins_a_list(terms, position):
            clauses.append(Clause())
        elif _opens_a_clause(term, so_far):
            clauses.append(Clause([term]))
        else:
            so_far.terms.append(term)
    return [clause for clause in clauses if clause.terms]


def _opens_a_clause(term: Term, so_far: Clause) -> bool:
    if all(earlier.has("or", "also", "always", "correction") for earlier in so_far.terms):
        return False
    follows_and = so_far.terms[-1].has("and")
    return term.has(*_OPEN_A_CLAUSE) or (follows_and and term.has("indifferent", "any", "drop"))


def _joins_a_list(terms: list[Term], comma: int) -> bool:
    """True in "Thai, Greek or Korean"; false in the correction "not Thai, Greek"."""
    if comma == 0 or (first := terms[comma - 1]).sense is None:
        return False
    is_joined = False
    for term in terms[comma + 1 : comma + _LONGEST_LIST]:
        if term.has("or", "and", "comma"):
            is_joined = is_joined or not term.has("comma")
        elif isinstance(first.sense, Name):
            return isinstance(term.sense, Name) and not {"need", "want"} & set(term.follows)
        elif term.sense is None or term.attribute != first.attribute:
            return False
        elif is_joined:
            return True
    return False
