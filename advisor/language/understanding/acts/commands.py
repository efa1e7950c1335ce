"""Commands that steer the conversation: undo, start over, why, help, lists, goodbye."""

from collections.abc import Iterator

from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.moves import (
    AcceptItem,
    AskBest,
    AskDetail,
    AskHelp,
    AskList,
    AskWhy,
    Close,
    Constraint,
    Describe,
    QueryValues,
    Quit,
    Recall,
    RejectItem,
    StartOver,
    Unclear,
    Undo,
    UserMove,
)
from advisor.moves.system import LONGEST_LIST


def undo_or_restart(parse: Parse) -> Iterator[UserMove]:
    """Read "undo" and "start over", and second thoughts after the close."""
    whole = parse.whole
    if isinstance(parse.context.open, Close) and _regrets_the_choice(parse):
        yield Undo()
    elif whole.has(Cue.START_OVER):
        yield StartOver()
    elif whole.item or whole.has(Cue.AGAIN):
        return  # "go back to the first one"
    elif whole.has(Cue.UNDO) or _stands_alone(Cue.UNDO_ALONE, parse):
        yield Undo()


def _regrets_the_choice(parse: Parse) -> bool:
    """Return True for "actually no", "I changed my mind", or the choice of another item."""
    whole, same_choice = parse.whole, (AcceptItem(*parse.context.on_show), AcceptItem())
    if any(isinstance(move, AcceptItem) and move not in same_choice for move in parse.moves):
        return True
    if whole.has(Cue.ANOTHER) or whole.free_text:
        return False
    is_polite = whole.has(Cue.THANKS, Cue.BYE) or len(whole.terms) == 1
    if parse.has_move(RejectItem) and not is_polite:
        return True
    return whole.has(Cue.CORRECTION) and all(isinstance(move, RejectItem) for move in parse.moves)


def why_or_help(parse: Parse) -> Iterator[UserMove]:
    """Read a request for a reason, or for help."""
    if parse.whole.has(Cue.WHY):
        yield AskWhy()
    elif parse.whole.has(Cue.HELP) or _stands_alone(Cue.HELP_ALONE, parse):
        yield AskHelp()


def list_request(parse: Parse) -> Iterator[UserMove]:
    """Read a request to see some items, one item, the usual, or the values to choose from."""
    if parse.has_move(QueryValues, AcceptItem, AskDetail, AskWhy, AskHelp):
        return
    whole, context = parse.whole, parse.context
    counts = (term.sense.count for term in whole.terms if isinstance(term.sense, AskList))
    if _asks_for_the_last_list(parse):
        yield AskList(again=True)
    elif count := next(counts, None):
        yield AskList(count)
    elif any(term.has(Cue.LIST) and term.text.lower().endswith(" all") for term in whole.terms):
        yield AskList(LONGEST_LIST)
    elif _asks_for_a_list(parse):
        yield AskList()
    elif _asks_for_the_usual(parse) and context.history.choices:
        yield Recall("usual")
    elif _asks_for_one(parse):
        yield AskList(1)
    elif _asks_for_the_options(parse):
        yield AskList() if context.on_show else QueryValues(context.asked)


def _asks_for_the_last_list(parse: Parse) -> bool:
    has_list = parse.context.last_list is not None
    return has_list and parse.whole.has(Cue.AGAIN) and not parse.has_move(Constraint, Describe)


def _asks_for_a_list(parse: Parse) -> bool:
    wants_others = parse.whole.has(Cue.ANOTHER, Cue.ANOTHER_ALONE) and RejectItem() in parse.moves
    wants_the_next_page = wants_others and len(parse.context.on_show) > 1
    return parse.whole.has(Cue.LIST) or wants_the_next_page or _ends_in_show_me("some", parse)


def _ends_in_show_me(word: str, parse: Parse) -> bool:
    """Return True for "show me some" or "show me one", but not for "show me some Thai places"."""
    terms = [term for term in parse.whole.terms if not term.has(Cue.NOUN)]
    if not terms or not terms[-1].has(Cue.SHOW):
        return False
    return any(token.word == word for token in parse.utterance.tokens[terms[-1].end :])


def _asks_for_the_usual(parse: Parse) -> bool:
    return parse.whole.has(Cue.USUAL) and not parse.whole.has(Cue.NO) and _has_no_clear_move(parse)


def _asks_for_one(parse: Parse) -> bool:
    asks = parse.whole.has(Cue.PICK) or _ends_in_show_me("one", parse) or _asks_for_the_usual(parse)
    return asks and not parse.has_move(AskBest)


def _asks_for_the_options(parse: Parse) -> bool:
    """Return True for "what is there?", but not for a bare "is there"."""
    whole = parse.whole
    if parse.moves or whole.has(Cue.PROCEED, Cue.BYE):
        return False
    cues = (term for term in whole.terms if term.has(Cue.OPTIONS))
    return any(whole.has(Cue.WHAT) or not cue.has(Cue.IS_THERE) for cue in cues)


def goodbye(parse: Parse) -> Iterator[UserMove]:
    """Read a goodbye. Thanks are one only when nothing is open and nothing more is asked."""
    whole = parse.whole
    asks_more = whole.has(Cue.WANT, Cue.WHAT, Cue.TELL, Cue.NOUN, Cue.ANOTHER)
    is_final_thanks = whole.has(Cue.THANKS) and parse.context.open is None and not asks_more
    says_bye = whole.has(Cue.BYE) or _stands_alone(Cue.BYE_ALONE, parse) or is_final_thanks
    if parse.is_farewell or (says_bye and _has_no_clear_move(parse)):
        yield Quit()


def _has_no_clear_move(parse: Parse) -> bool:
    return all(isinstance(move, Unclear) for move in parse.moves)


def _stands_alone(cue: Cue, parse: Parse) -> bool:
    """Return whether a cue is all that was said, as "back", "stop" and "help" must be."""
    terms = [term for term in parse.whole.terms if not term.has(Cue.OKAY, Cue.NO)]
    return len(terms) == 1 and terms[0].has(cue) and _has_no_clear_move(parse)
