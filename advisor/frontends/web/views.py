"""A conversation as the page shows it."""

import json
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, cast

from advisor.catalog import Catalog
from advisor.dialogue import Conversation, Reply
from advisor.frontends.web.buttons import answer_moves, button_for, follow_up_moves
from advisor.frontends.web.cards import CardMaker, Interest
from advisor.frontends.web.exchanges import (
    button_words,
    reply_cards,
    reply_comparison,
    text_beside_cards,
)
from advisor.frontends.web.models import Card, Chip, Exchange, View
from advisor.frontends.web.near_me import gives_position, needs_position
from advisor.frontends.web.reply_model import Reply as ReplyFields
from advisor.frontends.web.value_lists import ValueLister
from advisor.language.generation.verbalizer import Verbalizer
from advisor.language.generation.wish_list import wish_list
from advisor.moves import AskCompare, AskDetail, Turn, UserMove, shown_item_ids
from advisor.retrieval.variants import matching_variants


class ViewBuilder:
    """The builder of what the page shows of conversations about one catalog."""

    def __init__(self, catalog: Catalog, *, asks_rating: bool) -> None:
        self._verbalizer = Verbalizer(catalog)
        self._cards = CardMaker(self._verbalizer)
        self._asks_rating = asks_rating
        self.value_lister = ValueLister(self._verbalizer)

    def view(self, chat: Conversation, *, since: int = 0) -> View:
        """Return where a conversation stands, with its exchanges from turn `since` on."""
        shown = list(enumerate(chat.transcript.turns))[since:]
        exchanges = [
            self._exchange(chat, at, turn.text or turn.moves, chat.replies[at])
            for at, turn in shown
        ]
        return self._view(chat, exchanges)

    def follow_up(self, chat: Conversation, said: str | Sequence[UserMove]) -> View:
        """Return the view with an exchange after the close, which the transcript may not keep."""
        if not chat.reply.done:
            return self.view(chat, since=-1)
        return self._view(chat, [self._exchange(chat, len(chat.replies), said, chat.reply)])

    def remark(self, chat: Conversation, said: str, text: str) -> View:
        """Return the view with an exchange that is outside the conversation, such as a rating."""
        return self._view(chat, [Exchange(said=said, text=text, cards=[])])

    def _view(self, chat: Conversation, exchanges: list[Exchange]) -> View:
        reply, verbalizer = chat.reply, self._verbalizer
        return View(
            id=chat.id,
            turn=turns_taken(chat),
            reply=cast("ReplyFields", reply.to_dict()),
            exchanges=exchanges,
            buttons=[button_for(moves, verbalizer) for moves in answer_moves(reply, verbalizer)],
            chips=[
                Chip(**dict(button_for(wish.removal, verbalizer, wish.words)), is_soft=wish.is_soft)
                for wish in wish_list(reply.wishes, verbalizer)
            ],
            asks_rating=self._asks_rating and reply.done,
            follow_ups=[button_for([move], verbalizer) for move in follow_up_moves(reply)],
            chosen=self._chosen(chat),
            chosen_variants=_chosen_variants(chat),
            digest=digest_of(reply),
            filters=[] if reply.done else self.value_lister.filters,
            offers_near_me=_offers_near_me(reply),
        )

    def _exchange(
        self, chat: Conversation, at: int, said: str | Sequence[UserMove], reply: Reply
    ) -> Exchange:
        """Build turn number `at`, which after the close is beyond the end of the transcript."""
        turns, verbalizer = chat.transcript.turns[: at + 1], self._verbalizer
        answered = chat.replies[at - 1].move.open if at else None
        cards = reply_cards(reply, answered, _interest(reply, turns), self._cards)
        is_typed = isinstance(said, str)
        words = said if isinstance(said, str) else button_words(said, answered, verbalizer)
        return Exchange(
            said=words,
            text=text_beside_cards(cards, reply, verbalizer),
            cards=cards,
            comparison=reply_comparison(reply, verbalizer),
            needs_position=(
                is_typed and _offers_near_me(reply) and needs_position(words, turns[-1].moves)
            ),
        )

    def _chosen(self, chat: Conversation) -> Card | None:
        reply, item_id = chat.reply, chat.transcript.chosen_id
        if item_id is None:
            return None
        interest = _interest(reply, chat.transcript.turns)
        return self._cards.card(reply.search.item(item_id), interest, "chosen")


def turns_taken(chat: Conversation) -> int:
    """Count the user's turns. The transcript's first is only the advisor's opening."""
    return len(chat.transcript.turns) - 1


def digest_of(reply: Reply) -> str:
    """Hash the wishes and the items shown, to detect that a new catalog has changed them."""
    items = [reply.search.item(item_id).to_dict() for item_id in shown_item_ids(reply.move.open)]
    wishes = [wish.to_dict() for wish in reply.wishes]
    return sha256(json.dumps([items, wishes], sort_keys=True).encode()).hexdigest()[:16]


def _chosen_variants(chat: Conversation) -> list[dict[str, Any]]:
    item_id = chat.transcript.chosen_id
    row = None if item_id is None else chat.catalog.row_of(item_id)
    return [] if row is None else matching_variants(chat.catalog, chat.reply.search.conditions, row)


def _interest(reply: Reply, turns: Sequence[Turn]) -> Interest:
    moves = (move for turn in reversed(turns) for move in turn.moves)
    questions = (move for move in moves if isinstance(move, AskDetail | AskCompare))
    return Interest(reply.search, [move.attribute for move in questions if move.attribute])


def _offers_near_me(reply: Reply) -> bool:
    has_coordinates = reply.search.catalog.position is not None
    return has_coordinates and not reply.done and not gives_position(reply.wishes)
