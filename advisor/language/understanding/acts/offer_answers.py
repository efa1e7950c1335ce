"""The answer to an offer: accept it, turn it down, or leave that in doubt."""

from collections.abc import Iterator

from advisor.language.understanding.acts.acceptance import (
    accept_offer,
    is_acceptance,
    unsure_choice,
)
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.scope.clauses import Clause
from advisor.language.understanding.scope.segments import is_question, mentions_item
from advisor.language.understanding.scope.terms import APPROVING, Stance
from advisor.moves import (
    AcceptItem,
    AskDetail,
    Constraint,
    Critique,
    Describe,
    Proceed,
    QueryValues,
    RejectItem,
    Unclear,
    UserMove,
)

_HESITATING = (
    *(Cue.UNSURE, Cue.WAIT, Cue.AGAIN, Cue.WHY, Cue.HELP),
    *(Cue.LIST, Cue.PICK, Cue.UNDO, Cue.START_OVER),
)
_ABOUT_ITEMS = (AcceptItem, RejectItem, Critique, QueryValues, AskDetail)


def answer_to_offer(parse: Parse) -> Iterator[UserMove]:
    """Read the answer to "Does that sound all right?". In doubt, the advisor asks again."""
    if not _can_answer_the_offer(parse):
        return
    context = parse.context
    # An acceptance can have wishes only in a reason or a booking; the dialogue checks them.
    has_only_wishes = all(isinstance(move, Constraint | Unclear) for move in parse.moves)
    if has_only_wishes and is_acceptance(parse):
        yield accept_offer(parse)
    elif _is_leaving(parse):
        return
    elif _asks_for_another(parse.whole):
        yield RejectItem()
    elif _says_no(parse):
        yield Proceed() if context.is_confirming and context.focus else RejectItem(context.focus)
    elif not parse.moves and not parse.whole.has(*_HESITATING):
        yield from _undecided(parse)


def _can_answer_the_offer(parse: Parse) -> bool:
    whole, context = parse.whole, parse.context
    if not context.has_item or parse.has_move(*_ABOUT_ITEMS) or whole.item:
        return False
    # An open question comes before an item that was only asked about.
    return bool(context.on_show) or whole.has(Cue.TAKE) or context.is_confirming


def _is_leaving(parse: Parse) -> bool:
    return parse.is_farewell or (parse.whole.has(Cue.BYE) and not parse.moves)


def _asks_for_another(whole: Clause) -> bool:
    if whole.has(Cue.ANOTHER_ALONE) and len(whole.terms) == 1:
        return True
    return whole.has(Cue.ANOTHER) and not whole.has(Cue.WAIT)


def _says_no(parse: Parse) -> bool:
    whole = parse.whole
    if not whole.has(Cue.NO) or whole.has(Cue.TAKE, Cue.UNSURE):
        return False
    return not (_is_praise_with_a_stray_negation(parse) or _is_a_new_request(parse))


def _is_praise_with_a_stray_negation(parse: Parse) -> bool:
    """Return True for "great, I've never been", where no "but" leads to the negation."""
    whole, cues_of = parse.whole, parse.utterance.cues_of
    noes = (term for term in whole.terms if term.has(Cue.NO))
    are_stray = all(t.has(Cue.NOT) and Cue.NO not in cues_of(t.start, t.end) for t in noes)
    return are_stray and Clause(whole.terms[:2]).has(Cue.GOOD) and not whole.has(Cue.BUT)


def _is_a_new_request(parse: Parse) -> bool:
    """Return True for "a cake with no nuts", which turns down the nuts and not the offer."""
    wants_words = any(term.stance is Stance.WANT for term in parse.whole.free_text)
    return wants_words and parse.has_move(Describe) and not parse.whole.starts_with(Cue.NO)


def _undecided(parse: Parse) -> Iterator[UserMove]:
    """Read an utterance about the offer that neither takes it nor turns it down."""
    utterance, context, whole = parse.utterance, parse.context, parse.whole
    about_it = [s for s in utterance.segments if mentions_item(s, whole.within(s), utterance)]
    questions = [segment for segment in utterance.segments if is_question(segment, utterance)]
    item_ids = [context.focus] if context.focus else context.on_show
    if any(segment in about_it for segment in questions):
        yield AskDetail(" ".join(term.text for term in whole.free_text) or None, context.focus)
    elif not questions and len(item_ids) == 1 and (about_it or whole.has(*APPROVING, Cue.THANKS)):
        yield unsure_choice(item_ids[0])
