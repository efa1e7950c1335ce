"""Replies about an offer and its alternatives together: "none of those", "which is cheapest?".

Such a reply is read as if they were a list. Any other is about the offer, or the item it names.
"""

from collections.abc import Iterator
from dataclasses import replace

from advisor.language.understanding.acts.acceptance import unsure_choice
from advisor.language.understanding.acts.parse import Parse
from advisor.language.understanding.lexicon.cues import Cue
from advisor.language.understanding.readings.utterance import Utterance
from advisor.language.understanding.scope.terms import APPROVING
from advisor.language.understanding.tokens.word_classes import word_class
from advisor.moves import (
    AcceptItem,
    AskCompare,
    AskDetail,
    AskList,
    Problem,
    RejectItem,
    Unclear,
    UserMove,
)


def is_about_all_options(utterance: Utterance) -> bool:
    """Return whether an utterance is about the offer and its alternatives together.

    A bare "they" or "these" is not enough: people say that of one shop, or one pair of shoes.
    """
    if not utterance.context.alternatives:
        return False
    if any(Cue.PICK in cues for cues in utterance.cues.values()):
        return False  # "which do you recommend?" is answered by the offer
    return any(
        Cue.ALL_OPTIONS in cues or (Cue.WHICH_OPTION in cues and _opens_question(utterance, start))
        for (start, _), cues in utterance.cues.items()
    )


def _opens_question(utterance: Utterance, start: int) -> bool:
    """Return True for "so which is cheaper"; not "one which is cheap" or "yes, which is good"."""
    before = utterance[start - 1].word
    if before == ",":
        return utterance[len(utterance) - 1].word == "?"
    is_asked = utterance.start_of_cue_before(start, Cue.TELL) is not None
    return not before.isalnum() or is_asked or before in word_class("openers")


def apply_to_all_options(move: UserMove, parse: Parse) -> Iterator[UserMove]:
    """Yield a move with the options' ids filled in: without them, it would mean the offer."""
    item_ids = parse.context.on_show
    match move:
        case RejectItem(None):
            # The offer goes last, so that a later "cheaper" compares with it.
            yield from map(RejectItem, reversed(item_ids))
        case AcceptItem(None):
            yield unsure_choice(item_ids[0])
        case Unclear(Problem.NOT_UNDERSTOOD) if parse.whole.has(*APPROVING, Cue.INDIFFERENT):
            yield unsure_choice(item_ids[0])  # "either is fine"
        case AskDetail(attribute, None):
            yield AskCompare(item_ids, attribute)
        case AskCompare(()):
            yield replace(move, item_ids=item_ids)
        case AskList() if move == AskList() and parse.has_move(RejectItem):
            if parse.whole.has(Cue.LIST):  # "something else" asks for no list
                yield move
        case _:
            yield move
