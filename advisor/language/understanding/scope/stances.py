"""The rules that give each term its stance. Each yields its name when it fires."""

from collections.abc import Iterator

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.inquiries import ABOUT_IT, inquiry_rule
from advisor.language.understanding.scope.negation import negate, take
from advisor.language.understanding.scope.remarks import mark_remarks
from advisor.language.understanding.scope.term import Stance, Term
from advisor.language.understanding.scope.waiving import waive, waive_any

_ARTICLES = {"a", "an", "some"}
Fired = tuple[str, str]  # a rule, and the words that set it off


def mark_stances(clauses: list[Clause], utterance: Utterance) -> list[Fired]:
    """Mark the terms in place, and give the rules that fired."""
    fired = list(mark_remarks([term for clause in clauses for term in clause.terms], utterance))
    accepts = utterance.context.has_item and any(clause.has(Cue.TAKE) for clause in clauses)
    for clause, following in zip(clauses, [*clauses[1:], Clause()], strict=False):
        if accepts and clause.terms[0].has(Cue.IT_IS_NOT):
            fired.append(
                ("gives_the_reason", clause.terms[0].words)
            )  # "It's not dear, I'll take it"
            clause.terms.clear()
            continue
        fired += _hedges(clause, following)
        for rule in (_praise_in_a_request, _negations, _waivers, _inquiries):
            fired += rule(clause, utterance)
        is_echo = clause.is_question and len(clause.things) == len(clause.terms) == 1
        if is_echo and following.has(Cue.NO) and not following.things:
            fired.append(("echo_and_no", clause.terms[0].words))  # "Korean? No."
            clause.terms[0].stance = Stance.REFUSE
    return fired


def _hedges(clause: Clause, following: Clause) -> Iterator[Fired]:
    """Soften what follows "ideally", or else its clause; and what precedes "not essential"."""
    is_afterthought = following.terms and all(term.sense is None for term in following.terms)
    for cue in (*clause.terms, *(following.terms if is_afterthought else ())):
        if cue.has(Cue.SOFT, Cue.SOFT_AFTER):
            later = clause.after(cue).terms if cue in clause.terms and cue.has(Cue.SOFT) else []
            for term in later if any(term.sense for term in later) else clause.terms:
                term.is_hedged = True
            yield "hedge", cue.words


def _praise_in_a_request(clause: Clause, utterance: Utterance) -> Iterator[Fired]:
    """Nothing is accepted by "what's a good cake?" or by "a dish to go with red wine"."""
    segments = {utterance.segment_at(term.start) for term in clause.terms}
    asks = any(segment.rule == "asks" for segment in segments)
    has_words = any(t.is_words or (t.reading and t.reading.hints) for t in clause.terms)
    for term in clause.terms:
        is_attributive = term.has(Cue.GOOD) and not _ARTICLES.isdisjoint(term.follows[-1:])
        is_infinitive = term.has(Cue.TAKE) and utterance[term.start - 1].word == "to"
        is_inside = is_attributive or is_infinitive or (term.has(Cue.GOOD) and has_words)
        if asks and is_inside and (has_words or clause.is_question) and not clause.item:
            term.cues -= {Cue.GOOD, Cue.TAKE}
            yield "praise_in_a_request", term.words


def _negations(clause: Clause, utterance: Utterance) -> Iterator[Fired]:
    for term in clause.terms:
        if term.has(Cue.IT_IS_NOT) and _complains(term, clause, utterance):
            term.cues = {Cue.NO}
            yield "complaint", term.words
        elif term.has(Cue.NOT, Cue.INSTEAD_OF):
            negate(term, clause, utterance)
            yield "negation", term.words
        elif _is_a_refusal_itself(term, utterance) and clause.after(term, 1).has(Cue.OR):
            negate(term, clause, utterance)
            yield "negation_goes_on", term.words
        elif term.has(Cue.FREE_OF):
            take(term, clause.before(term, 1).terms, Stance.REFUSE, None)
            yield "free_of", term.words
        elif term.has(Cue.NOT_AFTER):
            before = clause.before(term)
            refused = before.things[-2:] or [t for t in before.terms[-1:] if t.is_words]
            take(term, refused, Stance.REFUSE, Cue.NO)
            yield "negation_after", term.words


def _is_a_refusal_itself(term: Term, utterance: Utterance) -> bool:
    """In "doesn't eat meat or fish", the first words mean vegetarian, and the fish is refused."""
    return any(Cue.NOT in utterance.cues_of(at, at + 1) for at in range(term.start, term.end - 1))


def _complains(cue: Term, clause: Clause, utterance: Utterance) -> bool:
    """Said of an offer, "it has no parking" turns it down and asks for parking."""
    opening = clause.before(cue)
    is_first = all(t.has(Cue.BUT, Cue.NO) for t in opening.terms) and not opening.has(Cue.PROVIDED)
    return (
        utterance.context.has_item and is_first and bool(clause.things) and not clause.is_question
    )


def _waivers(clause: Clause, utterance: Utterance) -> Iterator[Fired]:
    for term in clause.terms:
        if term.has(Cue.INDIFFERENT, Cue.DROP):
            waive(term, clause, utterance)
            yield "waiver", term.words
        elif term.has(Cue.ANY, Cue.ANYWHERE) and term.stance is Stance.WANT:
            waive_any(term, clause, utterance)
            yield "any", term.words


def _inquiries(clause: Clause, utterance: Utterance) -> Iterator[Fired]:
    if rule := inquiry_rule(clause, utterance):
        for term in clause.terms:
            term.stance = Stance.INQUIRE if term.sense else term.stance
        yield rule, clause.things[0].words
    if clause.has(*ABOUT_IT, Cue.IS_THERE, Cue.WHAT):  # "is it good?" does not approve
        for term in clause.terms:
            if clause.is_question or term.stance is Stance.INQUIRE:
                term.cues.discard(Cue.GOOD)
