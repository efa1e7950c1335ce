"""The scope rules, in order. Each changes terms in place, and reports when it fires."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.clauses import Clause, join_clauses
from advisor.language.understanding.scope.complaints import mark_complaints, mark_reasons_for_no
from advisor.language.understanding.scope.dont_care import waive, waive_any
from advisor.language.understanding.scope.item_questions import ABOUT_IT, item_question_rule
from advisor.language.understanding.scope.negation import apply_cue, negate
from advisor.language.understanding.scope.segments import is_request
from advisor.language.understanding.scope.terms import Stance, Term

_ARTICLES = {"a", "an", "some"}


class FiredRule(NamedTuple):
    """The name of a scope rule that fired, and the words that set it off."""

    rule: str
    words: str


def apply_scope_rules(clauses: list[Clause], utterance: Utterance) -> list[FiredRule]:
    """Give each term its stance, and return the rules that fired."""
    whole = join_clauses(clauses)
    fired = [FiredRule("complaint", text) for text in mark_complaints(whole, utterance)]
    accepts = utterance.context.has_item and whole.has(Cue.TAKE)
    for clause, following in pairwise([*clauses, Clause()]):
        if accepts and clause.starts_with(Cue.IT_IS_NOT):  # "It's not dear, I'll take it"
            fired.append(FiredRule("gives_the_reason", clause.terms[0].text))
            clause.terms.clear()
            continue
        fired += _mark_hedges(clause, following)
        fired += _cancel_praise_in_a_request(clause, utterance)
        fired += _mark_negations(clause, utterance)
        fired += _mark_dont_cares(clause, utterance)
        fired += _mark_item_question(clause, utterance)
        fired += _mark_refused_echo(clause, following)
    return fired + [FiredRule("reason_for_no", t) for t in mark_reasons_for_no(whole, utterance)]


def _mark_hedges(clause: Clause, following: Clause) -> Iterator[FiredRule]:
    """Hedge what follows "ideally", or else what precedes it, as for "not essential"."""
    is_afterthought = all(term.sense is None for term in following.terms)
    for cue in clause.terms + following.terms if is_afterthought else clause.terms:
        if not cue.has(Cue.SOFT, Cue.SOFT_AFTER):
            continue
        later = clause.after(cue).terms if cue in clause.terms and cue.has(Cue.SOFT) else []
        scope = later if any(term.sense for term in later) else _last_wish(clause)
        for term in scope:
            term.is_hedged = True
        yield FiredRule("hedge", cue.text)


def _last_wish(clause: Clause) -> list[Term]:
    """Return the terms from a clause's last "with" onwards, or all of them if it has none."""
    starts = (at for at, term in enumerate(clause.terms) if "with" in term.fillers)
    return clause.terms[max(starts, default=0) :]


def _cancel_praise_in_a_request(clause: Clause, utterance: Utterance) -> Iterator[FiredRule]:
    """Accept nothing for "what's a good cake?" or "a dish to go with red wine"."""
    if clause.item or not any(is_request(utterance.segment_at(t.start)) for t in clause.terms):
        return
    describes = any(term.is_free_text or term.hints for term in clause.terms)
    if not (describes or clause.is_question):
        return
    for term in clause.terms:
        follows_an_article = not _ARTICLES.isdisjoint(term.fillers[-1:])
        is_adjective = term.has(Cue.GOOD) and (describes or follows_an_article)
        is_infinitive = term.has(Cue.TAKE) and utterance[term.start - 1].word == "to"
        if is_adjective or is_infinitive:
            term.cues -= {Cue.GOOD, Cue.TAKE}
            yield FiredRule("praise_in_a_request", term.text)


def _mark_negations(clause: Clause, utterance: Utterance) -> Iterator[FiredRule]:
    for term in clause.terms:
        if term.has(Cue.IT_IS_NOT) and _says_offer_lacks(term, clause, utterance):
            term.cues = {Cue.NO}
            yield FiredRule("complaint", term.text)
        elif term.has(Cue.NOT, Cue.INSTEAD_OF):
            negate(term, clause, utterance)
            yield FiredRule("negation", term.text)
        elif _contains_a_negation(term, utterance) and clause.after(term, 1).has(Cue.OR):
            negate(term, clause, utterance)
            yield FiredRule("negation_goes_on", term.text)
        elif term.has(Cue.FREE_OF):
            apply_cue(term, clause.before(term, 1).terms, Stance.REFUSE)
            yield FiredRule("free_of", term.text)
        elif term.has(Cue.NOT_AFTER):
            scope = clause.before(term).entities[-2:] or clause.before(term, 1).free_text
            apply_cue(term, scope, Stance.REFUSE, Cue.NO)
            yield FiredRule("negation_after", term.text)


def _contains_a_negation(term: Term, utterance: Utterance) -> bool:
    """Return True for "doesn't eat meat", which means vegetarian and also negates "or fish"."""
    return any(Cue.NOT in utterance.cues_of(at, at + 1) for at in range(term.start, term.end - 1))


def _says_offer_lacks(cue: Term, clause: Clause, utterance: Utterance) -> bool:
    """Return True for "it has no parking", which turns the offer down and asks for parking."""
    if not utterance.context.has_item or not clause.entities or clause.is_question:
        return False
    opening = clause.before(cue)
    return all(t.has(Cue.BUT, Cue.NO) for t in opening.terms) and not opening.has(Cue.PROVIDED)


def _mark_dont_cares(clause: Clause, utterance: Utterance) -> Iterator[FiredRule]:
    for term in clause.terms:
        if term.has(Cue.INDIFFERENT, Cue.DROP):
            waive(term, clause)
            yield FiredRule("dont_care", term.text)
        elif term.has(Cue.ANY, Cue.ANYWHERE) and term.stance is Stance.WANT:
            waive_any(term, clause, utterance.lexicon)
            yield FiredRule("any", term.text)


def _mark_item_question(clause: Clause, utterance: Utterance) -> Iterator[FiredRule]:
    if rule := item_question_rule(clause, utterance):
        for term in clause.terms:
            if term.sense:
                term.stance = Stance.INQUIRE
        yield FiredRule(rule, clause.entities[0].text)
    if clause.has(*ABOUT_IT, Cue.IS_THERE, Cue.WHAT):  # "is it good?" does not approve
        for term in clause.terms:
            if clause.is_question or term.stance is Stance.INQUIRE:
                term.cues.discard(Cue.GOOD)


def _mark_refused_echo(clause: Clause, following: Clause) -> Iterator[FiredRule]:
    """Refuse the value in "Korean? No."."""
    is_echo = clause.is_question and len(clause.entities) == len(clause.terms) == 1
    if is_echo and following.has(Cue.NO) and not following.entities:
        clause.terms[0].stance = Stance.REFUSE
        yield FiredRule("echo_and_no", clause.terms[0].text)
