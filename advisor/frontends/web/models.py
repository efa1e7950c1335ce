"""The API's requests and responses. Their names and docstrings are published in openapi.json."""

import json
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema, model_validator

from advisor.frontends.backend import RATINGS
from advisor.frontends.lookups import SEARCH_SCHEMA
from advisor.frontends.web.limits import ITEMS_A_SEARCH, MOVES_A_TURN
from advisor.frontends.web.reply_model import Reply, UserMove

Facts = list[tuple[str, str]]
CardRole = Literal["offer", "alternative", "listed", "described", "chosen"]


class Turn(BaseModel):
    """Either `text` or `moves`."""

    model_config = ConfigDict(extra="forbid")
    text: str | None = Field(None, description="What the visitor typed.")
    moves: list[UserMove] | None = Field(
        None, min_length=1, max_length=MOVES_A_TURN, description="Such as a button's."
    )
    after: int | None = Field(
        None, description="The `turn` that this answers. If there has been another since: 409."
    )
    digest: str | None = Field(
        None, description="The view's. If a new version of the catalog has changed it since: 409."
    )

    @model_validator(mode="after")
    def _is_one_turn(self) -> Self:
        if (self.text is None) == (self.moves is None):
            raise ValueError("give either text or moves")
        # JSON can spell half a character, which no reply could then hold.
        json.dumps([self.text, self.moves], ensure_ascii=False).encode()
        return self


class SearchRequest(BaseModel):
    """A search with no conversation."""

    model_config = ConfigDict(extra="forbid")
    moves: Annotated[list[dict[str, Any]], WithJsonSchema(SEARCH_SCHEMA)] = Field(
        [], max_length=MOVES_A_TURN, description="All the wishes."
    )
    count: int = Field(10, ge=0, le=ITEMS_A_SEARCH, description="How many items to give.")


class Rating(BaseModel):
    """How the conversation was."""

    rating: int = Field(ge=RATINGS[0], le=RATINGS[-1], strict=True, description="1 to 5, the best.")


class Button(BaseModel):
    """An answer that can be given with one click."""

    label: str = Field(description="What it says.")
    moves: list[UserMove] = Field(description="To send as the next turn.")


class Chip(Button):
    """A wish, with the moves that remove it."""

    is_soft: bool = Field(description="Whether it only ranks the matches, and removes none.")


class Link(BaseModel):
    """Somewhere to go from an item."""

    kind: Literal["site", "phone", "map"] = Field(description="What it leads to.")
    label: str = Field(description="The site's host name, the phone number, or Map.")
    url: str = Field(description="Always http, https or tel.")


class Card(BaseModel):
    """An item that is shown."""

    id: str = Field(description="The item's id.")
    name: str = Field(description="The item's name.")
    role: CardRole = Field(description="Why it is shown.")
    number: int | None = Field(description='Its place among several: 2 is "the second".')
    selection: int = Field(description="1 or 2 where two selections are contrasted, else 0.")
    is_alternative: bool = Field(description="To the offer, whose card comes first.")
    facts: Facts = Field(description="Pairs of a label and its words: all that is known.")
    highlights: Facts = Field(description="The facts to show first, led by those spoken of.")
    details: Facts = Field(description="The facts that no other field but `facts` has.")
    price: str = Field(description="In words; empty if it is not known, as are the next three.")
    distance: str = Field(description="From what the visitor wants to be near.")
    address: str = Field(description="The street address.")
    description: str = Field(description="The catalog's own text about it.")
    image: str | None = Field(description="The http or https address of its picture.")
    links: list[Link] = Field(description="Its sites, its phone numbers and a map.")
    buttons: list[Button] = Field(description="What can be done with it. The view has the offer's.")


class Comparison(BaseModel):
    """Items side by side."""

    names: list[str] = Field(description="Each item's name.")
    images: list[str | None] = Field(description="Each item's picture, as on its card.")
    rows: list[tuple[str, list[str]]] = Field(description="Pairs of a label and each item's words.")
    buttons: list[Button] = Field(description="For each item, the one that chooses it.")


class Exchange(BaseModel):
    """One turn, ready to show."""

    said: str = Field(description="The visitor's words, or their moves in words.")
    text: str = Field(description="The reply, less any list that the cards show.")
    cards: list[Card] = Field(description="The items that the reply shows.")
    comparison: Comparison | None = Field(default=None, description="The table, if there is one.")
    needs_position: bool = Field(
        default=False, description="Whether the words need to know where the visitor is."
    )


class Filter(BaseModel):
    """A column whose values can be listed."""

    attribute: str = Field(description="Its name, for the route `values`.")
    label: str = Field(description="Its name in words.")


class View(BaseModel):
    """Where a conversation stands."""

    id: str = Field(description="The conversation's id.")
    turn: int = Field(description="How many turns the visitor has taken.")
    reply: Reply = Field(description="The latest reply, as `advisor chat --json` has it.")
    exchanges: list[Exchange] = Field(description="All so far; after a turn, only that one.")
    buttons: list[Button] = Field(description="Likely answers; to send to `turns`.")
    chips: list[Chip] = Field(description="The wishes, each with the moves that remove it.")
    asks_rating: bool = Field(description="Whether the conversation can now be rated.")
    follow_ups: list[Button] = Field([], description="After a choice; to send to `follow-ups`.")
    chosen: Card | None = Field(description="The item that the conversation closed on.")
    chosen_variants: list[dict[str, Any]] = Field(
        description="Those of the chosen product that meet the wishes, such as its sizes in red."
    )
    digest: str = Field(description="Of the wishes and the items shown, to send with a turn.")
    filters: list[Filter] = Field(description="The columns to pick a value from.")
    offers_near_me: bool = Field(
        description="Whether the catalog has coordinates, and the visitor has not given theirs."
    )


class FollowUp(View):
    """Where a conversation stands after a follow-up. Only an undo counts as a turn."""

    is_new_search: bool = Field(description="Whether the text is a wish, for a new conversation.")
    rating: int | None = Field(default=None, description="The rating that the text gave, if any.")


class ValueButton(Button):
    """One value of a column, or one band of its numbers."""

    match_count: int = Field(description="How many items would then match.")


class Values(BaseModel):
    """Some of a column's values. Levels and numbers are in their order, and others by name."""

    values: list[ValueButton] = Field(description="From `offset` on; those with a match first.")
    total: int = Field(description="How many there are with that initial and that text.")
    initials: list[str] = Field(description="Of all the values, if there are many.")


class Welcome(BaseModel):
    """The catalog, and the visitor's open conversations."""

    greeting: str = Field(description="It says what the catalog holds.")
    unfinished: list[str] = Field(description="Their ids, oldest first.")


class Knowledge(BaseModel):
    """What has been learned about the visitor."""

    conversations: int = Field(description="How many they have finished.")
    sentences: list[str] = Field(description="Their tastes, rules and choices, in words.")


class Problem(BaseModel):
    """Why a request was refused."""

    detail: str = Field(description="The cause, and the cure if there is one.")
