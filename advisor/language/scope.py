"""Step 4: terms to clauses, and how far each "not", "don't care" and question reaches."""

from dataclasses import dataclass, field

from advisor.language.lexicon import Lexicon
from advisor.language.senses import Name, Named, Span, Values
from advisor.language.setting import Setting
from advisor.language.term import Stance, Term

_STANCES = {"not": Stance.REFUSE, "instead_of": Stance.REPLACE}
_NEGATION_REACH = 3  # unknown words


@dataclass
class Clause:
    terms: list[Term] = field(default_factory=list)
    is_question: bool = False

    def has(self, *cues: str) -> bool:
        return any(term.has(*cues) for term in self.terms)

    @property
    def things(self) -> list[Term]:
        return [term for term in self.terms if term.sense is not None]

    @property
    def item(self) -> Named | None:
        return next((t.sense for t in self.terms if isinstance(t.sense, Named)), None)


def scoped_clauses(terms: list[Term], lexicon: Lexicon, setting: Setting) -> list[Clause]:
    clauses = _split(terms)
    for clause in clauses:
        _negate(clause)
        _waive(clause, lexicon)
        if _asks_about_item(clause, lexicon, setting):
            for term in clause.things:
                term.stance = Stance.INQUIRE
    return clauses


def _split(terms: list[Term]) -> list[Clause]:
    clauses, sentence_start = [Clause()], 0
    for position, term in enumerate(terms):
        current = clauses[-1].terms
        if term.has("stop"):
            for clause in clauses[sentence_start:]:
                clause.is_question = term.words == "?"
            sentence_start = len(clauses)
            clauses.append(Clause())
        elif term.has("comma") and not _joins_a_list(terms, position):
            clauses.append(Clause())
        elif (
            term.has("but")
            or (
                term.has("want", "tell", "take")
                and current
                and not current[-1].has("not", "indifferent", "always", "withdraw", "or", "also")
            )
            or (term.has("indifferent") and any(t.has("and") for t in current[-1:]))
        ):
            clauses.append(Clause([term]))
        else:
            current.append(term)
    return [clause for clause in clauses if clause.terms]


def _joins_a_list(terms: list[Term], comma: int) -> bool:
    """True in "Thai, Greek or Korean"; false in the correction "not Thai, Greek"."""
    if comma == 0 or terms[comma - 1].sense is None:
        return False
    first, joined = terms[comma - 1], False
    for term in terms[comma + 1 : comma + 20]:
        if term.has("or", "and", "comma"):
            joined = joined or not term.has("comma")
        elif (
            isinstance(first.sense, Name) or term.attribute != first.attribute or term.sense is None
        ):
            return isinstance(first.sense, Name) and isinstance(term.sense, Name)
        elif joined:
            return True
    return False


def _negate(clause: Clause) -> None:
    """A negation takes the next thing, and those joined to it; "is out" takes all before it."""
    stance, last, passed, previous = Stance.WANT, None, 0, Term("")
    for position, term in enumerate(clause.terms):
        is_filler = isinstance(term.sense, Name) and term.sense.loose
        if found := next((_STANCES[cue] for cue in _STANCES if cue in term.cues), None):
            stance, last, passed = found, None, 0
        elif term.has("not_after"):
            for earlier in clause.terms[:position]:
                earlier.stance = Stance.REFUSE
        elif term.sense is None or is_filler:
            passed += not term.cues
            if term.has("good", "okay", "take", "another") and last is None:
                term.stance = stance
            if passed > _NEGATION_REACH or (term.has("and") and last is None):
                stance = Stance.WANT
            if not term.has("or", "and", "comma"):
                continue
        else:
            same = last is not None and term.attribute == last.attribute
            if last is not None and not (
                previous.has("or") or (same and previous.has("and", "comma"))
            ):
                stance = Stance.WANT
            term.stance, last = stance, term
        previous = term


def _waive(clause: Clause, lexicon: Lexicon) -> None:
    """ "Don't care" takes the names in its clause; "any" takes the one after it."""
    terms = clause.terms
    cue = next((p for p, term in enumerate(terms) if term.has("indifferent", "drop")), None)
    if cue is not None:
        dropping = terms[cue].has("drop")
        later = [term for term in terms[cue + 1 :] if term.sense is not None]
        # "I don't care if it's cheap" waives the price; "I don't mind Thai" asks for Thai.
        takes_values = dropping or any(
            word in terms[cue].words.lower() for word in ("care", "matter", "need", "have to")
        )
        for term in later or terms[:cue]:
            is_value = isinstance(term.sense, Values | Span)
            if isinstance(term.sense, Name) or (
                is_value
                and takes_values
                and (later or not dropping)
                and term is (later or clause.things)[0]
            ):
                term.stance = Stance.DROP if dropping else Stance.WAIVE
            elif later and term.sense is not None:
                break
    for position, term in enumerate(terms):
        following = terms[position + 1 : position + 4]
        approved = not following or any(t.has("good", "okay") for t in following[:2])
        if term.has("anywhere") and (
            approved
            or (
                following[0].has("in")
                and len(following) < 3
                and not any(isinstance(t.sense, Values) for t in following)
            )
        ):
            term.stance = Stance.WAIVE
        if term.has("any"):
            for name in following:
                if not isinstance(name.sense, Name) and not name.has("or", "and"):
                    break
                if name.attribute not in lexicon.features or any(
                    t.has("good", "okay") for t in following
                ):
                    name.stance = Stance.WAIVE


def _asks_about_item(clause: Clause, lexicon: Lexicon, setting: Setting) -> bool:
    if clause.has("indifferent", "similar", "than") or clause.terms[0].has("want", "take"):
        return False
    if clause.item:
        return (
            clause.has("does", "do_they", "is_it", "is_there", "what", "tell", "asks")
            or clause.is_question
        )
    if clause.has("another"):
        return False
    first = next((p for p, term in enumerate(clause.terms) if term.sense is not None), 0)
    opening = Clause(clause.terms[: first + 1])
    if opening.has("is_it") and not opening.has("noun"):
        return setting.has_item or not any(
            term.words.lower() == "possible" for term in clause.terms
        )
    if not setting.has_item or (opening.has("noun") and not opening.has("does")):
        return False
    if clause.has("do_they", "asks", "its"):
        return opening.has("do_they", "asks", "its", "what", "tell")
    # "Is there parking?" is about the offer. "Is there a place with parking?" is not.
    only_features = all(
        term.attribute in lexicon.features or isinstance(term.sense, Name) or term.has("lacking")
        for term in clause.things
    )
    asks = clause.is_question or clause.has("is_there", "tell")
    return (
        asks
        and only_features
        and not clause.has("noun", "what", "anywhere")
        and (opening.has("is_there", "does", "tell", "any"))
    )
