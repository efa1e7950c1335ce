"""Requests to compare: "compare the first two", "which is lighter?", "X or Y?"."""

from collections.abc import Iterator
from itertools import pairwise

from advisor.language.understanding.acts.turn import Turn
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Degree, Level, Name, Named, Wish
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.term import Stance, Term
from advisor.moves import AskCompare, Unclear, UserMove

_DROPPED = (Stance.DROP, Stance.REFUSE, Stance.REPLACE)


def comparison(turn: Turn) -> Iterator[UserMove]:
    """The line's only move, if it asks to compare. The columns that it names are compared."""
    whole, context = turn.whole, turn.context
    references = [t for t in whole.terms if isinstance(t.sense, Named) and t.stance not in _DROPPED]
    named = [item for t in references if isinstance(t.sense, Named) for item in t.sense.item_ids]
    named = list(dict.fromkeys(named))
    wishes = [t for t in whole.things if isinstance(t.sense, Degree | Wish)]
    names = [t for t in whole.things if isinstance(t.sense, Name) and not t.has(Cue.NOUN)]
    about = wishes or [t for t in names if not t.is_loose_name] or names[:1]
    if not (_asks_outright(turn, named) or _sets_side_by_side(turn, named) or _asks_which(turn)):
        return
    if unknown := [t.sense for t in whole.things if isinstance(t.sense, Unclear)]:
        yield from unknown
        return
    if len(named) == 1:
        others = [context.focus] if context.focus not in (None, *named) else context.on_show
        named = list(dict.fromkeys(filter(None, [*others, *named])))
    elif not named and context.last_list and not context.on_show:
        named = list(context.last_list.item_ids)
    yield from [_question(tuple(named), term) for term in about] or [AskCompare(tuple(named))]


def _asks_outright(turn: Turn, named: list[str]) -> bool:
    """The word "different" asks for another item, unless several are named."""
    whole = turn.whole
    has_items = bool(named) or turn.context.has_item or turn.context.last_list is not None
    is_about_the_list = len(turn.context.on_show) > 1 and Clause(whole.terms[:1]).has(Cue.DO_THEY)
    are_several = len(named) > 1 or is_about_the_list
    return has_items and (whole.has(Cue.COMPARE) or (are_several and whole.has(Cue.DIFFERENT)))


def _sets_side_by_side(turn: Turn, named: list[str]) -> bool:
    whole = turn.whole
    is_asked = whole.has(Cue.OR, Cue.THAN, Cue.WHICH, Cue.BETTER, Cue.BETWEEN, Cue.ABOUT)
    is_question = any(clause.is_question for clause in turn.clauses) or (
        whole.terms[:1] and (whole.terms[0].has(Cue.DOES, Cue.WHAT, Cue.TELL, Cue.ASKS))
    )
    is_against_the_offer = bool(named) and whole.has(Cue.THAN) and whole.terms[0].has(Cue.IS_IT)
    return (
        (len(named) > 1 or is_against_the_offer)
        and bool(is_asked or is_question)
        and not whole.has(Cue.TAKE, Cue.SIMILAR)
    )


def _asks_which(turn: Turn) -> bool:
    """Of a list on show; but "which cuisines do you have?" is about the catalog."""
    whole = turn.whole
    is_general = whole.has(Cue.OPTIONS, Cue.ANOTHER, Cue.PICK) or whole.item is not None
    is_a_tie = any(  # "the one with fewer miles", where that singles out none
        isinstance(term.sense, Degree) and before.words.lower() == "one" and "the" in before.follows
        for before, term in pairwise(whole.terms)
    )
    return len(turn.context.on_show) > 1 and (whole.has(Cue.WHICH) or is_a_tie) and not is_general


def _question(item_ids: tuple[str, ...], about: Term) -> AskCompare:
    match about.sense:
        case Degree(attribute, direction):
            return AskCompare(item_ids, attribute, direction)
        case Level(attribute, grade):
            return AskCompare(item_ids, attribute, "more" if grade else "less")
    return AskCompare(item_ids, about.attribute)
