"""Requests to compare: "compare the first two", "which is lighter?", "X or Y?"."""

from collections.abc import Iterator
from itertools import pairwise

from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.context import Context
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.lexicon.senses import Degree, Grade, Level, Wish
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.terms import NEGATED, Stance, Term
from advisor.moves import AskCompare, Problem, Unclear, UserMove

_CONTRASTING = (Cue.OR, Cue.THAN, Cue.WHICH, Cue.BETTER, Cue.BETWEEN, Cue.ABOUT)
_QUESTION_OPENERS = (Cue.DOES, Cue.WHAT, Cue.TELL, Cue.ASKS)


def comparison(parse: Parse) -> Iterator[UserMove]:
    """Read a request to compare items: one move for each column that it names, or one in all."""
    whole = parse.whole
    named = _named_item_ids(whole)
    if not (_says_compare(parse, named) or _contrasts_items(parse, named) or _asks_which(parse)):
        return
    if unknown := [term.sense for term in whole.entities if isinstance(term.sense, Unclear)]:
        yield from unknown
        return
    if whole.has(Cue.COMPARE) and (names := _unknown_names(parse)):
        yield from (Unclear(Problem.MISSING_ITEM, name) for name in names)
        return
    item_ids = _items_to_compare(named, parse.context)
    yield from [_compare_by(term, item_ids) for term in _criteria(whole)] or [AskCompare(item_ids)]


def _named_item_ids(whole: Clause) -> list[str]:
    kept = (term.item for term in whole.terms if term.stance not in (*NEGATED, Stance.DROP))
    return list(dict.fromkeys(item_id for item in kept if item for item_id in item.item_ids))


def _unknown_names(parse: Parse) -> list[str]:
    """Return the capitalised words that name no one item, lest others be compared in its place."""
    tokens = parse.utterance.tokens
    texts = (term for term in parse.whole.terms if term.is_free_text)
    return [t.text for t in texts if any(token.is_capitalised for token in tokens[t.start : t.end])]


def _says_compare(parse: Parse, named: list[str]) -> bool:
    """Return True for "compare"; and for "different" of several items, as it then asks how."""
    whole, context = parse.whole, parse.context
    if not (named or context.has_item or context.last_list):
        return False
    is_about_the_list = len(context.on_show) > 1 and whole.starts_with(Cue.DO_THEY)
    are_several = len(named) > 1 or is_about_the_list
    return whole.has(Cue.COMPARE) or (are_several and whole.has(Cue.DIFFERENT))


def _contrasts_items(parse: Parse, named: list[str]) -> bool:
    """Return True for "X or Y?", and for "is it cheaper than X?"."""
    whole = parse.whole
    if not named or whole.has(Cue.TAKE, Cue.SIMILAR):
        return False
    if len(named) == 1:
        return whole.starts_with(Cue.IS_IT) and whole.has(Cue.THAN)
    return whole.has(*_CONTRASTING) or parse.has_question or whole.starts_with(*_QUESTION_OPENERS)


def _asks_which(parse: Parse) -> bool:
    """Return True for "which is cheaper?" of a list, but not for "which cuisines do you have?"."""
    whole, context = parse.whole, parse.context
    are_several = len(context.compared or context.on_show) > 1
    if not are_several or whole.item or whole.has(Cue.OPTIONS, Cue.ANOTHER, Cue.PICK):
        return False
    is_a_tie = any(  # "the one with fewer miles", where that singles out none
        isinstance(term.sense, Degree) and before.text.lower() == "one" and "the" in before.fillers
        for before, term in pairwise(whole.terms)
    )
    return whole.has(Cue.WHICH) or is_a_tie


def _items_to_compare(named: list[str], context: Context) -> tuple[str, ...]:
    """Return the ids to compare; none stands for the items on show."""
    if len(named) == 1:
        others = [context.focus] if context.focus not in (None, *named) else context.on_show
        return tuple(dict.fromkeys(filter(None, [*others, *named])))
    if not named and context.compared:
        return context.compared
    if not named and context.last_list and not context.on_show:
        return context.last_list.item_ids
    return tuple(named)


def _criteria(whole: Clause) -> list[Term]:
    """Return the terms that say what to compare: values and comparatives, or else column names."""
    wishes = [term for term in whole.terms if isinstance(term.sense, Degree | Wish)]
    names = [term for term in whole.terms if term.is_column_name and not term.has(Cue.NOUN)]
    return wishes or [term for term in names if not term.is_loose_name] or names[:1]


def _compare_by(criterion: Term, item_ids: tuple[str, ...]) -> AskCompare:
    match criterion.sense:
        case Degree(attribute, direction):
            return AskCompare(item_ids, attribute, direction)
        case Level(attribute, grade):
            return AskCompare(item_ids, attribute, "less" if grade is Grade.LOW else "more")
    return AskCompare(item_ids, criterion.attribute)
