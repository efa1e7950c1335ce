"""The scope of a negation: which terms a "not" refuses.

A cue with an entity in its scope is used up. One with none is a plain "no".
"""

from itertools import pairwise

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.chunking import extend_free_text
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import APPROVING, Stance, Term
from advisor.language.understanding.tokens.word_classes import word_class

LONGEST_SCOPE = 40  # terms
_MOST_SKIPPED = 4  # unknown words
_COMMANDS = (Cue.START_OVER, Cue.UNDO, Cue.BYE, Cue.BYE_ALONE)
_AFTER_AN_INTERJECTION = {"i", "we", "no"}  # "no I'm vegan", "no no steps"
_PREPOSITIONS = {"about", "on", "of", "for", "into", "to"}  # "not wild about Thai"
_DEGREE_WORDS = {"too", "very", "overly", "much", "many", "lot", "so"}


def apply_cue(cue: Term, scope: list[Term], stance: Stance, fallback: Cue | None = None) -> None:
    """Give the terms in a cue's scope a stance. With an empty scope, the cue means `fallback`."""
    for term in scope:
        term.stance = stance
    if scope:
        cue.cues -= {Cue.NO, Cue.INDIFFERENT, Cue.DROP, Cue.ANY}
    elif fallback:
        cue.cues.add(fallback)


def negate(cue: Term, clause: Clause, utterance: Utterance) -> None:
    """Mark the terms in a negation's scope as refused: the next one, and those joined to it."""
    later = clause.after(cue, LONGEST_SCOPE)
    if later.starts_with(*_COMMANDS) and not cue.has(Cue.NO):  # "don't start over"
        later.terms[0].cues = {Cue.PROCEED}
        return
    if _is_interjection(cue, utterance):
        return
    if second := _cancelling_negation(cue, later, utterance):
        cue.cues -= {Cue.NOT}
        second.cues.clear()
        return
    if cue.has(Cue.NO) and not later.terms:
        scope = clause.before(cue, 1).entities  # "pool no"
    else:
        scope = _find_scope(cue, later, clause, utterance)
    stance = Stance.REPLACE if cue.has(Cue.INSTEAD_OF) else Stance.REFUSE
    for term in scope:
        term.stance = stance
    _hedge_weak_refusals(cue, scope, clause, utterance)
    # "I haven't got a car" is no answer to a question about something else.
    can_answer = utterance.context.has_item or not any(term.is_unknown for term in later.terms)
    fallback = Cue.NO if can_answer and stance is Stance.REFUSE else Cue.DOUBT
    apply_cue(cue, Clause(scope).entities, stance, fallback)
    if clause.has(Cue.PREFERENCE):
        _mark_no_preference(cue, scope)


def _is_interjection(cue: Term, utterance: Utterance) -> bool:
    is_no = cue.has(Cue.NO) and cue.text.lower() == "no"
    return is_no and utterance[cue.end].word in _AFTER_AN_INTERJECTION


def _cancelling_negation(cue: Term, later: Clause, utterance: Utterance) -> Term | None:
    """Return the second negation of "nowhere without parking" or "never anything but Thai"."""
    is_an_answer = cue.has(Cue.NO) and not later.starts_with(Cue.NOUN)
    if is_an_answer or cue.has(Cue.INSTEAD_OF):
        return None
    for term in later.terms:
        if term.has(Cue.NOT):
            words = (*term.fillers[-1:], *(t.word for t in utterance.tokens[term.start : term.end]))
            return None if word_class("in_a_second_negation").isdisjoint(words) else term
        if term.has(Cue.AND, Cue.OR) or (term.sense and not _is_placeholder(term, utterance)):
            break
    return None


def _hedge_weak_refusals(
    cue: Term, scope: list[Term], clause: Clause, utterance: Utterance
) -> None:
    """Let free text only rank, if a little is allowed or if it follows a negated verb."""
    for term in Clause(scope).free_text:
        between = (token.word for token in utterance.tokens[cue.start : term.start])
        if not _DEGREE_WORDS.isdisjoint(between):  # "not too spicy", "without much sugar"
            term.is_hedged = True
    if scope and scope[0].is_free_text and utterance.is_verb(scope[0].start):
        for term in clause.after(scope[-1]).terms:  # "won't leave hair on the sofa" wants no sofa
            term.is_hedged = True


def _mark_no_preference(cue: Term, scope: list[Term]) -> None:
    """Read "no area preference" and "I have no cuisine in mind" as "don't care"."""
    entities = Clause(scope).entities
    if entities and entities[0].is_column_name:
        apply_cue(cue, [term for term in entities if term.is_column_name], Stance.WAIVE)
    elif not scope:
        cue.cues = cue.cues - {Cue.NO} | {Cue.INDIFFERENT}


def _find_scope(cue: Term, later: Clause, clause: Clause, utterance: Utterance) -> list[Term]:
    """Return the terms that a negation refuses. An approval on the way to them is cancelled."""
    scope: list[Term] = []
    conjunction, skipped = None, 0
    for term, following in pairwise([*later.terms, None]):
        assert term is not None
        if _can_be_refused(term, following, clause, utterance):
            is_coordinated = scope and _is_coordinated(scope[-1], conjunction, term)
            if not scope or is_coordinated or _qualifies(term, scope[-1], clause, utterance):
                scope.append(term)
                conjunction = None
            elif not conjunction and _modifies(scope[-1], term):
                # To refuse "heated pools" is not to refuse pools, so the two become one phrase.
                extend_free_text(scope[-1], term.end, utterance)
                term.sense = term.reading = None
            else:
                break
        elif scope and term.has(Cue.OR, Cue.AND, Cue.COMMA):
            conjunction = term
        elif term.has(Cue.AND, Cue.NOT, Cue.INDIFFERENT):
            break
        elif not term.cues:
            skipped += 1
            if skipped > _MOST_SKIPPED:
                break
        elif not scope and not cue.has(Cue.NO):
            term.cues -= {*APPROVING, Cue.ANOTHER, Cue.ANY, Cue.PICK}
    return scope


def _is_coordinated(last: Term, conjunction: Term | None, term: Term) -> bool:
    """Return whether a negation carries on: over "or", and over "and" between like terms."""
    if conjunction is None:
        return False
    return conjunction.has(Cue.OR) or term.attribute == last.attribute or term.is_free_text


def _qualifies(term: Term, last: Term, clause: Clause, utterance: Utterance) -> bool:
    """Return whether a term says what a placeholder stands for: "never anywhere expensive"."""
    if clause.has(Cue.PREFERENCE) or clause.before(term, 1).has(Cue.AND, Cue.COMMA):
        return False
    return _is_placeholder(last, utterance) and (term.is_entity or last.has(Cue.ANYWHERE))


def _is_placeholder(term: Term, utterance: Utterance) -> bool:
    """Return True for a column's name that cannot itself be refused: "anywhere", "a cuisine"."""
    if not (term.is_column_name and term.attribute):
        return False
    lexicon = utterance.lexicon
    return term.attribute not in lexicon.features and not lexicon.scale(term.attribute)


def _modifies(first: Term, term: Term) -> bool:
    return first.is_free_text and first.end == term.start and term.is_entity


def _can_be_refused(
    term: Term, following: Term | None, clause: Clause, utterance: Utterance
) -> bool:
    if term.is_loose_name:
        return clause.has(Cue.PREFERENCE) or _is_nutrient(term, utterance.lexicon)
    if term.is_free_text and following and following.is_entity:
        return _PREPOSITIONS.isdisjoint(following.fillers[:1]) and not following.has(Cue.ABOUT)
    return term.sense is not None or bool(term.hints)


def _is_nutrient(term: Term, lexicon: Lexicon) -> bool:
    """Return True for the "sugar" of "no sugar", where there is a column of sugars."""
    return term.attribute is not None and lexicon.meaning(term.attribute).topic == "nutrient"
