"""Step 5: how far each "not", "don't care" and question reaches.

A cue that finds its thing is spent, so the cues that are left are answers to the advisor.
"""

from itertools import takewhile

from advisor.language.clauses import Clause
from advisor.language.lexicon import Lexicon
from advisor.language.senses import Name, Span, Values
from advisor.language.setting import Setting
from advisor.language.term import APPROVING, Stance, Term

_NEGATION_REACH = 4  # words that mean nothing here
_LONGEST_REACH = 40  # terms
_COMMANDS = ("start_over", "undo", "bye", "bye_alone")
_ABOUT_IT = ("is_it", "do_they", "asks", "its")


def mark_scope(clauses: list[Clause], lexicon: Lexicon, setting: Setting) -> None:
    accepts = any(clause.has("take") for clause in clauses)
    for clause, following in zip(clauses, [*clauses[1:], Clause()], strict=False):
        if accepts and setting.has_item and clause.terms[0].has("it_is_not"):
            clause.terms.clear()  # "It's not too dear, I'll take it" only gives the reason.
            continue
        _mark_clause(clause, lexicon, setting)
        is_echo = clause.is_question and len(clause.things) == len(clause.terms) == 1
        if is_echo and following.has("no") and not following.things:
            clause.terms[0].stance = Stance.REFUSE  # "Korean? No."


def _mark_clause(clause: Clause, lexicon: Lexicon, setting: Setting) -> None:
    for term in clause.terms:
        if term.has("it_is_not") and _complains(term, clause, setting):
            term.cues = frozenset({"no"})
        elif term.has("not", "instead_of"):
            _negate(term, clause, setting)
        elif term.has("not_after"):
            _take(term, clause.before(term).things[-2:], Stance.REFUSE, or_else="no")
    for term in clause.terms:
        if term.has("indifferent", "drop"):
            _waive(term, clause)
        elif term.has("any", "anywhere") and term.stance is Stance.WANT:
            _waive_any(term, clause, lexicon)
    if _asks_about_item(clause, lexicon, setting):
        for term in clause.things:
            term.stance = Stance.INQUIRE
    if clause.has(*_ABOUT_IT, "is_there", "what"):
        for term in clause.terms:
            term.cues -= {"good"} if clause.is_question or term.stance is Stance.INQUIRE else set()


def _complains(cue: Term, clause: Clause, setting: Setting) -> bool:
    """Said of an offer, "it has no parking" turns it down and asks for parking."""
    opening = clause.before(cue)
    is_first = all(term.has("but", "no") for term in opening.terms) and not opening.has("provided")
    return setting.has_item and is_first and bool(clause.things) and not clause.is_question


def _take(cue: Term, things: list[Term], stance: Stance, or_else: str) -> None:
    for thing in things:
        thing.stance = stance
    if things:
        cue.cues -= {"no", "indifferent", "drop", "any"}
    else:
        cue.cues |= {or_else}


def _negate(cue: Term, clause: Clause, setting: Setting) -> None:
    """A negation takes the next thing, and those joined to it. With none, it is a plain no."""
    things: list[Term] = []
    joiner, passed = None, 0
    later = clause.after(cue, _LONGEST_REACH)
    if later.terms and later.terms[0].has(*_COMMANDS) and not cue.has("no"):
        later.terms[0].cues = frozenset({"proceed"})
        return
    for term in later.terms:
        if term.sense is not None and (not term.is_loose_name or clause.has("preference")):
            same = things and term.attribute == things[-1].attribute
            if things and not (joiner and (same or joiner.has("or"))):
                break
            things.append(term)
            joiner = None
        elif term.has("or", "and", "comma") and things:
            joiner = term
        elif (
            term.has("and", "not", "indifferent")
            or (passed := passed + (not term.cues)) > _NEGATION_REACH
        ):
            break
        elif not things and not cue.has("no"):
            term.cues -= {*APPROVING, "another", "any"}
    if cue.has("no") and not later.terms:
        things = clause.before(cue, 1).things  # "pool no"
    # "I haven't got a car" is no answer to a question about something else.
    is_plain = setting.has_item or not any(term.is_unknown for term in later.terms)
    stance = Stance.REPLACE if cue.has("instead_of") else Stance.REFUSE
    _take(cue, things, stance, or_else="no" if is_plain and not cue.has("instead_of") else "doubt")
    # "No area preference", "I have no cuisine in mind".
    if things and isinstance(things[0].sense, Name) and clause.has("preference"):
        _take(cue, [thing for thing in things if isinstance(thing.sense, Name)], Stance.WAIVE, "")
    elif not things and clause.has("preference"):
        cue.cues = cue.cues - {"no"} | {"indifferent"}


def _waive(cue: Term, clause: Clause) -> None:
    """It takes the names after it, or else those before it; failing those, the nearest value.

    "I don't care if it's cheap" waives the price, but "I don't mind Thai" asks for Thai.
    """
    for term in clause.after(cue, 1).terms:
        term.cues -= {"another"}  # "no need for another"
    near = clause.after(cue, _LONGEST_REACH).things or clause.before(cue).things[::-1]
    names = list(takewhile(lambda term: isinstance(term.sense, Name), near))
    is_wish = cue.has("tolerant") or (cue.has("drop") and not clause.after(cue).things)
    values = [] if is_wish else [term for term in near[:1] if isinstance(term.sense, Values | Span)]
    stance = Stance.DROP if cue.has("drop") else Stance.WAIVE
    _take(cue, names or values, stance, or_else="drop" if cue.has("drop") else "indifferent")


def _waive_any(cue: Term, clause: Clause, lexicon: Lexicon) -> None:
    """Waives in "any price", asks in "any parking?", and answers in "any is fine"."""
    rest = clause.after(cue)
    is_approved = clause.after(cue, 3).has(*APPROVING)
    if cue.has("anywhere"):
        vaguely = all(term.has("in") or isinstance(term.sense, Name) for term in rest.terms[:2])
        cue.stance = Stance.WAIVE if is_approved or vaguely else cue.stance
        return
    run = takewhile(lambda term: isinstance(term.sense, Name) or term.has("or", "and"), rest.terms)
    names = [t for t in run if t.sense and (is_approved or t.attribute not in lexicon.features)]
    stands_alone = all(term.has(*APPROVING, "does", "noun") for term in rest.terms)
    if names or (stands_alone and not clause.is_question):
        _take(cue, names, Stance.WAIVE, or_else="indifferent")


def _asks_about_item(clause: Clause, lexicon: Lexicon, setting: Setting) -> bool:
    things = clause.things
    is_settled = any(thing.stance in (Stance.WAIVE, Stance.DROP) for thing in things)
    if not things or is_settled or clause.has("similar", "than", "take", "another"):
        return False
    if clause.item:
        asks = clause.has(*_ABOUT_IT, "does", "is_there", "what", "tell") or clause.is_question
        return asks and not (clause.has("want") and clause.states_a_value)
    opening = clause.before(things[0])
    if (
        setting.has_item
        and clause.is_question
        and clause.has("that_item")
        and not clause.has("want")
    ):
        return True
    if opening.has("noun", "want") and not opening.has("does", "is_it"):
        return False
    if setting.has_item and clause.is_question and clause.terms[0].has("does"):
        return not clause.has("options", *APPROVING)
    if opening.has("do_they") and clause.has("noun", "any") and not setting.has_item:
        return False
    if opening.has(*_ABOUT_IT) or things[0].has("asks"):
        return True
    if clause.has("is_it", "do_they"):
        return opening.has("what", "tell")
    # "Is there parking?" is about the offer; "is there a place with parking?" is not.
    only_features = all(
        lexicon.is_about_features(thing.attribute)
        or isinstance(thing.sense, Name)
        or thing.has("lacking")
        for thing in things
    )
    asks = opening.has("is_there", "can_i") or (clause.is_question and not opening.has("what"))
    searches = clause.has("anywhere") or (
        clause.after(things[0]).has("noun") and not opening.has("can_i", "does")
    )
    return setting.has_item and only_features and asks and not searches
