"""An item as a card, with what the visitor has spoken of first."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from advisor.catalog import Item, Measure
from advisor.frontends.web.buttons import button_for, is_price
from advisor.frontends.web.links import image_of, links_in, map_link
from advisor.frontends.web.models import Button, Card, CardRole, Facts, Link
from advisor.language.generation.distance_words import distance_words
from advisor.language.generation.item_words import address_column, cell_words, item_facts
from advisor.language.generation.labels import capitalize_first
from advisor.language.generation.offers import quote_found_words
from advisor.language.generation.verbalizer import Verbalizer
from advisor.moves import AcceptItem, AskBest, AskDetail, Constraint, Critique, RejectItem
from advisor.retrieval import Search
from advisor.retrieval.distance import landmarks

_FEWEST_HIGHLIGHTS = 4


class Interest(NamedTuple):
    """The visitor's wishes and questions, which decide the order of a card's facts."""

    search: Search
    asked_about: Sequence[str]  # columns, the latest first

    @property
    def columns(self) -> list[str]:
        """The columns that the visitor has ordered by, wished for or asked about."""
        order = self.search.ordering
        ordered_by = [order.attribute] if isinstance(order, AskBest) else []
        wished = [wish.attribute for wish in self.search.all_wishes if wish.attribute]
        return list(dict.fromkeys([*ordered_by, *wished, *self.asked_about]))


class CardMaker:
    """The maker of the cards of one catalog's items."""

    def __init__(self, verbalizer: Verbalizer) -> None:
        self._verbalizer, self._catalog = verbalizer, verbalizer.catalog
        self._schema = self._catalog.contents.schema.columns
        main, address = self._catalog.main_column(Measure.MONEY), address_column(self._catalog)
        candidates = [*([main.attribute.name] if main else []), *verbalizer.major_columns]
        self._price = next((name for name in candidates if is_price(name, verbalizer)), "")
        self._address = address.attribute.name if address else ""

    def card(
        self,
        item: Item,
        interest: Interest,
        role: CardRole,
        *,
        number: int | None = None,
        selection: int = 0,
        offer: Item | None = None,
    ) -> Card:
        """Make an item's card. An alternative's puts first how it differs from the `offer`."""
        search, spoken_of = interest.search, self._spoken_of(item, interest)
        known = spoken_of | {
            n: w for n, w in self._facts(item, offer).items() if n not in spoken_of
        }
        links = {name: self._links(name, words) for name, words in known.items()}
        rest = {name: words for name, words in known.items() if not links[name]}
        price, address = rest.pop(self._price, ""), rest.pop(self._address, "")
        prose = [name for name in rest if self._schema[name].meaning.topic == "description"]
        description = rest.pop(prose[0]) if prose else ""
        mentioned = quote_found_words(search, item.id)
        quotation = [("mentions", mentioned)] if mentioned else []
        leading = max(len(spoken_of.keys() & rest.keys()), _FEWEST_HIGHLIGHTS)
        sites_first = sorted(chain(*links.values()), key=lambda link: link.kind != "site")
        on_map = map_link(item, address, self._catalog)
        return Card(
            id=item.id,
            name=item.name,
            role=role,
            number=number,
            selection=selection,
            is_alternative=role == "alternative",
            facts=quotation + self._labelled(known),
            highlights=quotation + self._labelled(rest)[:leading],
            details=self._labelled(rest)[leading:],
            price=self._price_words(price),
            distance=distance_words(item.id, landmarks(search), self._catalog),
            address=address,
            description=description,
            image=image_of(item),
            links=[*sites_first, *filter(None, [on_map])],
            buttons=self._buttons(item, role),
        )

    def _facts(self, item: Item, offer: Item | None) -> dict[str, str]:
        shared = item_facts(offer, self._verbalizer).items() if offer else {}.items()
        return dict(sorted(item_facts(item, self._verbalizer).items(), key=shared.__contains__))

    def _spoken_of(self, item: Item, interest: Interest) -> dict[str, str]:
        """Return the facts that the visitor has spoken of, even minor ones, wanted values first."""
        values, told = item.values, {}
        wishes = [wish for wish in interest.search.all_wishes if isinstance(wish, Constraint)]
        for name in interest.columns:
            if isinstance(cell := values.get(name), list):
                wanted = {v for wish in wishes if wish.attribute == name for v in wish.wanted}
                cell = sorted(cell, key=wanted.__contains__, reverse=True)
            if cell is not None and self._schema[name].meaning.topic != "coordinates":
                told[name] = cell_words(name, cell, self._verbalizer)
        return told

    def _price_words(self, words: str) -> str:
        """Add the column's label to a price that has no currency."""
        is_bare = words.replace(",", "").replace(".", "").isdigit()
        return (
            f"{capitalize_first(self._verbalizer.label(self._price))}: {words}"
            if is_bare
            else words
        )

    def _links(self, name: str, words: str) -> list[Link]:
        return links_in(words, self._schema[name].meaning.topic, self._verbalizer.label(name))

    def _labelled(self, words_by_column: dict[str, str]) -> Facts:
        return [(self._verbalizer.label(name), words) for name, words in words_by_column.items()]

    def _buttons(self, item: Item, role: CardRole) -> list[Button]:
        if role in ("offer", "chosen"):
            return []
        choose = button_for([AcceptItem(item.id)], self._verbalizer)
        if role == "described":
            return [choose]
        return [
            choose,
            button_for([RejectItem(item.id)], self._verbalizer, "Not this one"),
            button_for([Critique(direction="similar", item_id=item.id)], self._verbalizer),
            button_for([AskDetail(item_id=item.id)], self._verbalizer),
        ]
