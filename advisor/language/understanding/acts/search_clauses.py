"""Tell the clauses that say what is wanted from answers, questions and small talk."""

from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.clauses import Clause, join_clauses
from advisor.language.understanding.scope.segments import is_question, is_request, mentions_item
from advisor.language.understanding.scope.terms import APPROVING, Stance, Term
from advisor.moves import Constraint, SuggestConstraints, SuggestRelax

_SMALL_TALK = (Cue.WAIT, Cue.THANKS, Cue.BYE, Cue.WHY, Cue.HELP, Cue.UNDO)
_SEARCHING = (Cue.WANT, Cue.SOMETHING, Cue.NOUN, Cue.NOT, Cue.ANOTHER, Cue.BUT)
_OPENING_LENGTH = 7  # tokens, within which an utterance answers a proposal


def search_clauses(parse: Parse) -> list[Clause]:
    """Return the clauses whose free text and hints count as wishes."""
    if parse.whole.item or parse.is_farewell:
        return []
    return [clause for clause in parse.clauses if clause.terms and _is_search(clause, parse)]


def wanted_terms(parse: Parse) -> list[Term]:
    """Return the terms of those clauses that are neither negated, given up nor asked about."""
    terms = join_clauses(search_clauses(parse)).terms
    return [term for term in terms if term.stance is Stance.WANT]


def _is_search(clause: Clause, parse: Parse) -> bool:
    context = parse.context
    if _is_small_talk(clause, parse) or _is_about_the_offer(clause, parse):
        return False
    if context.has_item or isinstance(context.open, SuggestRelax | SuggestConstraints):
        return _goes_beyond_the_answer(clause, parse)
    return True


def _is_small_talk(clause: Clause, parse: Parse) -> bool:
    if clause.has(Cue.WANT, Cue.SOMETHING):
        return False
    whole = parse.whole
    is_polite = whole.has(Cue.THANKS, Cue.BYE) and not parse.has_move(Constraint)
    is_about_oneself = len(clause.terms) > 1 and clause.terms[0].fillers[:1] == ("i",)
    pauses = whole.starts_with(Cue.WAIT) and not whole.has(Cue.CORRECTION)
    return clause.has(*_SMALL_TALK) or (is_polite and is_about_oneself) or pauses


def _is_about_the_offer(clause: Clause, parse: Parse) -> bool:
    """Return whether a clause asks about the offer, or mentions it and wishes for nothing."""
    utterance = parse.utterance
    asks = clause.asks_about_it or clause.asks_how_many or clause.has(Cue.ABOUT)
    if asks and parse.context.has_item:
        return True
    segment = utterance.segment_at(clause.terms[0].start)
    is_wish = clause.states_a_value or (is_request(segment) and not is_question(segment, utterance))
    return not is_wish and mentions_item(segment, clause, utterance)


def _goes_beyond_the_answer(clause: Clause, parse: Parse) -> bool:
    """Return whether a clause is a new wish, and not the reason for a yes or a no."""
    whole = parse.whole
    opening = Clause([term for term in whole.terms if term.start < _OPENING_LENGTH])
    if opening.has(*APPROVING, Cue.THANKS):
        is_objection = whole.has(Cue.BUT) and clause.has(Cue.WANT)
        return is_objection or clause.has(Cue.BUT, Cue.SOMETHING)
    is_answer = opening.starts_with(Cue.NO) or whole.has(Cue.BYE, *APPROVING)
    return not is_answer or _is_worded_as_a_wish(clause, parse.utterance)


def _is_worded_as_a_wish(clause: Clause, utterance: Utterance) -> bool:
    return (
        len(clause.terms) == 1
        or clause.has(*_SEARCHING)
        or any("with" in term.fillers for term in clause.terms)
        or is_request(utterance.segment_at(clause.terms[0].start))
    )
