"""Tell a question about an item ("is it cheap?") from a search ("is there a cheap one?")."""

from collections.abc import Callable
from typing import NamedTuple

from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.lexicon import Lexicon
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import APPROVING, GIVEN_UP, Term
from advisor.moves import Problem, Unclear

ABOUT_IT = (Cue.IS_IT, Cue.DO_THEY, Cue.ASKS, Cue.ITS)


class _Case(NamedTuple):
    """A clause to decide about."""

    clause: Clause
    opening: Clause  # the terms before its first entity
    has_item: bool
    utterance: Utterance


def item_question_rule(clause: Clause, utterance: Utterance) -> str | None:
    """Return the name of the rule by which a clause asks about an item; None if it does not."""
    if not clause.entities:
        return None
    case = _Case(clause, clause.before(clause.entities[0]), utterance.context.has_item, utterance)
    for rule in _RULES:
        if rule.applies(case):
            return rule.name if rule.asks(case) else None
    return None


def _gives_up_or_compares(case: _Case) -> bool:
    gives_up = any(term.stance in GIVEN_UP for term in case.clause.entities)
    return gives_up or case.clause.has(Cue.SIMILAR, Cue.THAN, Cue.TAKE, Cue.ANOTHER)


def _follows_how(case: _Case) -> bool:
    """Match "how strong is it?"."""
    return case.utterance[case.clause.entities[0].start - 1].word == "how"


def _complains_of_all(case: _Case) -> bool:
    """Match "they are all too dear"."""
    clause = case.clause
    is_about_them = clause.terms[0].text.lower().startswith("they")
    return is_about_them and _says_too(clause) and not clause.is_question


def _says_too(clause: Clause) -> bool:
    return any(term.text.lower().startswith("too ") for term in clause.entities)


def _names_an_item(case: _Case) -> bool:
    return case.clause.item is not None


def _asks_about_the_named_item(case: _Case) -> bool:
    clause = case.clause
    if clause.has(*APPROVING) or (clause.has(Cue.WANT) and clause.states_a_value):
        return False
    has_question_word = clause.has(*ABOUT_IT, Cue.DOES, Cue.IS_THERE, Cue.WHAT, Cue.TELL)
    return clause.is_question or (has_question_word and not _says_too(clause))


def _wishes_with_nothing_on_offer(case: _Case) -> bool:
    return not case.has_item and case.clause.states_a_value


def _asks_about_that_place(case: _Case) -> bool:
    clause = case.clause
    points_at_it = case.has_item and clause.has(Cue.THAT_ITEM)
    return points_at_it and clause.is_question and not clause.has(Cue.WANT)


def _asks_for_a_place(case: _Case) -> bool:
    """Match "a place with parking?", and "do they have any with parking?" before an offer."""
    opening = case.opening
    if opening.has(Cue.NOUN, Cue.WANT) and not opening.has(Cue.DOES, Cue.IS_IT):
        return True
    return opening.has(Cue.DO_THEY) and case.clause.has(Cue.NOUN, Cue.ANY) and not case.has_item


def _opens_with_is_or_does(case: _Case) -> bool:
    first = next(term for term in case.clause.terms if not term.has(Cue.AND))
    return case.has_item and case.clause.is_question and first.has(Cue.DOES)


def _is_about_one_item(case: _Case) -> bool:
    """Rule out "is Thai available?" and "is Thai okay?"."""
    return not case.clause.has(Cue.OPTIONS, *APPROVING)


def _opens_with_it(case: _Case) -> bool:
    """Match "is it cheap?" and "how much?"."""
    return case.opening.has(*ABOUT_IT) or case.clause.entities[0].has(Cue.ASKS)


def _has_it_later(case: _Case) -> bool:
    return case.clause.has(Cue.IS_IT, Cue.DO_THEY)


def _opens_with_what(case: _Case) -> bool:
    """Match "what cuisine is it?"."""
    return case.opening.has(Cue.WHAT, Cue.TELL)


def _asks_for_a_feature(case: _Case) -> bool:
    """Match "is there parking?", but not "is there a place with parking?"."""
    clause, opening, entities = case.clause, case.opening, case.clause.entities
    if not case.has_item or clause.has(Cue.ANYWHERE):
        return False
    if clause.after(entities[0]).has(Cue.NOUN) and not opening.has(Cue.CAN_I, Cue.DOES):
        return False
    is_yes_no_question = clause.is_question and not opening.has(Cue.WHAT)
    asks = is_yes_no_question or opening.has(Cue.IS_THERE, Cue.CAN_I)
    return asks and all(_is_feature(term, case.utterance.lexicon) for term in entities)


def _is_feature(term: Term, lexicon: Lexicon) -> bool:
    is_missing = isinstance(term.sense, Unclear) and term.sense.problem is Problem.MISSING_ATTRIBUTE
    return is_missing or term.is_column_name or lexicon.is_about_features(term.attribute)


def _yes(_: _Case) -> bool:
    return True


def _no(_: _Case) -> bool:
    return False


class _QuestionRule(NamedTuple):
    name: str  # in a trace
    applies: Callable[[_Case], bool]
    asks: Callable[[_Case], bool]


# The first rule that applies decides whether the clause asks about an item.
_RULES = (
    _QuestionRule("gives_up_or_compares", _gives_up_or_compares, _no),
    _QuestionRule("asks_how", _follows_how, _yes),
    _QuestionRule("complains_of_all", _complains_of_all, _no),
    _QuestionRule("asks_about_a_named_item", _names_an_item, _asks_about_the_named_item),
    _QuestionRule("wishes_with_nothing_on_offer", _wishes_with_nothing_on_offer, _no),
    _QuestionRule("asks_about_that_place", _asks_about_that_place, _yes),
    _QuestionRule("asks_for_a_place", _asks_for_a_place, _no),
    _QuestionRule("opens_with_is_or_does", _opens_with_is_or_does, _is_about_one_item),
    _QuestionRule("speaks_of_it", _opens_with_it, _yes),
    _QuestionRule("speaks_of_it", _has_it_later, _opens_with_what),
    _QuestionRule("asks_for_a_feature", _asks_for_a_feature, _yes),
)
