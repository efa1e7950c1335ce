"""A conversation as the page shows it."""

from advisor.catalog import Catalog, Item
from advisor.dialogue import Conversation, Reply
from advisor.frontends.web.buttons import answers_to, label_of
from advisor.frontends.web.models import Button, Card, Exchange, View
from advisor.language.item_words import facts
from advisor.language.phrases import Describer
from advisor.moves import AcceptItem, ListItems, ProvideRelax, RejectItem, Turn, UserMove


class Viewer:
    def __init__(self, catalog: Catalog, *, asks_rating: bool) -> None:
        self._describe = Describer(catalog)
        self._asks_rating = asks_rating

    def view(self, chat: Conversation, *, since: int = 0) -> View:
        reply, turns = chat.reply, chat.transcript.turns
        return View(
            id=chat.id,
            turn=len(turns) - 1,
            reply=reply.to_dict(),
            exchanges=list(map(self._exchange, turns[since:], chat.replies[since:])),
            buttons=list(map(self._button, answers_to(reply, self._describe))),
            chips=[
                self._button(ProvideRelax(wish.attribute, wish.always), self._describe.wish(wish))
                for wish in reply.constraints
            ],
            asks_rating=self._asks_rating and reply.done,
        )

    def _exchange(self, turn: Turn, reply: Reply) -> Exchange:
        labels = dict.fromkeys(label_of(move, self._describe) for move in turn.moves)
        text, cards = reply.text, []
        if isinstance(listing := reply.move, ListItems):
            text = text.partition("\n")[0]
            cards = [
                self._card(item, 1 + (place >= listing.split) if listing.split else 0, listed=True)
                for place, item in enumerate(reply.items)
            ]
        elif reply.item and (reply.act == "recommend_item" or reply.done):
            cards = [self._card(reply.item, 0, listed=False)]
        return Exchange(said=turn.text or ", ".join(labels), text=text, cards=cards)

    def _card(self, item: Item, selection: int, *, listed: bool) -> Card:
        known = facts(item, self._describe).items()
        choices = [
            self._button(AcceptItem(item.id)),
            self._button(RejectItem(item.id), "Not this one"),
        ]
        return Card(
            name=item.name,
            facts=[(self._describe.label(name), words) for name, words in known],
            selection=selection,
            buttons=choices if listed else [],
        )

    def _button(self, move: UserMove, label: str = "") -> Button:
        return Button(label=label or label_of(move, self._describe), moves=[move.to_dict()])
