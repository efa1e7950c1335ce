"""How far a "not" reaches. A cue that finds its thing is spent; one that does not is a plain no."""

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Name, Words
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.term import APPROVING, Stance, Term

LONGEST_REACH = 40  # terms
_MOST_PASSED = 4  # words that mean nothing here
_COMMANDS = (Cue.START_OVER, Cue.UNDO, Cue.BYE, Cue.BYE_ALONE)
_RESTARTS = {"i", "we", "no"}  # "no I'm vegan", "no no steps"
_LEAD_ON = {"about", "on", "of", "for", "into", "to"}  # "not wild about Thai"


def take(cue: Term, things: list[Term], stance: Stance, or_else: Cue | None) -> None:
    """Give the things a stance, which spends the cue. With no things, it gains another cue."""
    for thing in things:
        thing.stance = stance
    if things:
        cue.cues -= {Cue.NO, Cue.INDIFFERENT, Cue.DROP, Cue.ANY}
    elif or_else:
        cue.cues.add(or_else)


def negate(cue: Term, clause: Clause, utterance: Utterance) -> None:
    """A negation takes the next thing, and those joined to it."""
    later = clause.after(cue, LONGEST_REACH)
    if later.terms and later.terms[0].has(*_COMMANDS) and not cue.has(Cue.NO):
        later.terms[0].cues = {Cue.PROCEED}
        return
    if cue.has(Cue.NO) and cue.words.lower() == "no" and utterance[cue.end].word in _RESTARTS:
        return
    reached = _reached(cue, later, clause, utterance)
    if cue.has(Cue.NO) and not later.terms:
        reached = clause.before(cue, 1).things  # "pool no"
    stance = Stance.REPLACE if cue.has(Cue.INSTEAD_OF) else Stance.REFUSE
    things = [term for term in reached if term.is_thing]
    for term in reached:
        term.stance = stance
        term.is_hedged = term.is_hedged or (term.is_words and _is_by_degree(cue, term, utterance))
    if reached and reached[0].is_words and utterance.is_verb(reached[0].start):
        for term in clause.after(reached[-1]).terms:  # "won't leave hair on the sofa" wants no sofa
            term.is_hedged = True
    # "I haven't got a car" is no answer to a question about something else.
    is_plain = utterance.context.has_item or not any(term.is_unknown for term in later.terms)
    take(cue, things, stance, Cue.NO if is_plain and stance is Stance.REFUSE else Cue.DOUBT)
    # "No area preference", "I have no cuisine in mind".
    if things and isinstance(things[0].sense, Name) and clause.has(Cue.PREFERENCE):
        take(cue, [thing for thing in things if isinstance(thing.sense, Name)], Stance.WAIVE, None)
    elif not reached and clause.has(Cue.PREFERENCE):
        cue.cues = cue.cues - {Cue.NO} | {Cue.INDIFFERENT}


def _reached(cue: Term, later: Clause, clause: Clause, utterance: Utterance) -> list[Term]:
    reached: list[Term] = []
    joiner, passed = None, 0
    for term, following in (
        zip(later.terms, [*later.terms[1:], None], strict=True) if later.terms else ()
    ):
        if _can_be_refused(term, following, clause, utterance):
            if reached and not joiner and _narrows(reached[-1], term, utterance):
                continue
            is_alike = reached and (term.attribute == reached[-1].attribute or term.is_words)
            if reached and not (joiner and (is_alike or joiner.has(Cue.OR))):
                break
            reached.append(term)
            joiner = None
        elif term.has(Cue.OR, Cue.AND, Cue.COMMA) and reached:
            joiner = term
        elif (
            term.has(Cue.AND, Cue.NOT, Cue.INDIFFERENT)
            or (passed := passed + (not term.cues)) > _MOST_PASSED
        ):
            break
        elif not reached and not cue.has(Cue.NO):
            term.cues -= {*APPROVING, Cue.ANOTHER, Cue.ANY}
    return reached


def _can_be_refused(
    term: Term, following: Term | None, clause: Clause, utterance: Utterance
) -> bool:
    if term.is_loose_name:
        return clause.has(Cue.PREFERENCE) or _is_an_amount_of(term, utterance)
    if isinstance(term.sense, Words) and following and following.is_thing:
        return _LEAD_ON.isdisjoint(following.follows[:1]) and not following.has(Cue.ABOUT)
    return term.sense is not None or bool(term.reading and term.reading.hints)


def _is_an_amount_of(term: Term, utterance: Utterance) -> bool:
    """True of "no sugar", where there is a column of sugars."""
    return (
        term.attribute is not None and utterance.lexicon.meaning(term.attribute).topic == "nutrient"
    )


def _narrows(first: Term, term: Term, utterance: Utterance) -> bool:
    """To refuse "heated pools" is not to refuse pools, so the two become one phrase."""
    if not first.is_words or first.end != term.start or not term.is_thing:
        return False
    first.end, first.words = term.end, utterance.typed(first.start, term.end)
    first.sense, term.sense, term.reading = Words(utterance.text(first.start, term.end)), None, None
    return True


def _is_by_degree(cue: Term, term: Term, utterance: Utterance) -> bool:
    """Whether a little is allowed: "not too spicy", "without much sugar"."""
    between = {token.word for token in utterance.tokens[cue.start : term.start]}
    return bool(between & {"too", "very", "overly", "much", "many", "lot", "so"})
