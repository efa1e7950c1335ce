"""The parts of an `Exchange`, which is one turn as the page shows it: words, cards and a table."""

import re
from collections.abc import Sequence

from advisor.dialogue import Reply
from advisor.frontends.web.buttons import button_for, label_of
from advisor.frontends.web.cards import CardMaker, Interest
from advisor.frontends.web.links import image_of
from advisor.frontends.web.models import Card, Comparison
from advisor.language.generation.item_words import detail_words
from advisor.language.generation.phrases import printable
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import (
    AcceptItem,
    AskDetail,
    Close,
    Critique,
    ListItems,
    ProvideDetail,
    RecommendItem,
    RejectItem,
    SystemMove,
    UserMove,
    shown_item_ids,
)

_LIST = re.compile(r"\n(?:One:|The other:|1\. ).*", re.DOTALL)


def button_words(
    moves: Sequence[UserMove], answered: SystemMove | None, verbalizer: Verbalizer
) -> str:
    """Return a pressed button's label, with the item's name if several were shown."""
    label, shown = label_of(moves, verbalizer), shown_item_ids(answered)
    match moves:
        case [AcceptItem() | RejectItem() | Critique() | AskDetail() as move] if (
            len(shown) > 1 and move.item_id in shown
        ):
            label = "Not this one" if isinstance(move, RejectItem) else label
            return f"{label}: {verbalizer.catalog.item(move.item_id or '').name}"
    return label


def text_beside_cards(cards: Sequence[Card], reply: Reply, verbalizer: Verbalizer) -> str:
    """Return the reply's text, without the list of items or of facts that the cards show."""
    roles, text = {card.role for card in cards}, reply.text
    if "described" in roles and (item := reply.item):
        overview = printable(detail_words(item, (), verbalizer))
        return text.replace(overview, printable(f"Here is {item.name}."))
    return _LIST.sub("", text) if "listed" in roles else text


def reply_cards(
    reply: Reply, answered: SystemMove | None, interest: Interest, maker: CardMaker
) -> list[Card]:
    """Return the cards of a new or changed proposal, or of an item that is described."""
    move, proposal = reply.move, reply.move.open
    if isinstance(move, ProvideDetail) and not move.attributes and proposal == answered:
        card = maker.card(reply.search.item(move.item_id), interest, "described")
        if isinstance(proposal, RecommendItem | Close):
            card.buttons = []  # the view's own buttons are about it, or the choice is made
        return [card]
    if proposal == answered and (move is not proposal or reply.done):
        return []
    return _proposal_cards(reply, interest, maker)


def _proposal_cards(reply: Reply, interest: Interest, maker: CardMaker) -> list[Card]:
    match proposal := reply.move.open:
        case Close(str(item_id)):
            return [maker.card(reply.search.item(item_id), interest, "chosen")]
        case RecommendItem():
            offer, *others = map(reply.search.item, shown_item_ids(proposal))
            return [
                maker.card(offer, interest, "offer", number=1 if others else None),
                *(
                    maker.card(item, interest, "alternative", number=number, offer=offer)
                    for number, item in enumerate(others, 2)
                ),
            ]
        case ListItems(item_ids, split):
            return [
                maker.card(item, interest, "listed", number=n, selection=_selection(n, split))
                for n, item in enumerate(map(reply.search.item, item_ids), 1)
            ]
    return []


def _selection(number: int, split: int) -> int:
    """Return which of a list's two selections an item is in, 1 or 2; 0 if the list is not split."""
    if not split:
        return 0
    return 1 if number <= split else 2


def reply_comparison(reply: Reply, verbalizer: Verbalizer) -> Comparison | None:
    """Return the reply's table, with a picture of each item and a button that chooses it."""
    if len(table := reply.comparison) < 2:
        return None
    (_, *names), *rows = table
    return Comparison(
        names=names,
        images=list(map(image_of, reply.items)),
        rows=[(label, cells) for label, *cells in rows],
        buttons=[button_for([AcceptItem(item.id)], verbalizer) for item in reply.items],
    )
