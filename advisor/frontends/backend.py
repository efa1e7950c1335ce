"""The protocol between the front ends and an `Advisor`, or anything that behaves as one."""

from collections.abc import Callable
from typing import Protocol

from advisor.catalog import Catalog
from advisor.dialogue import Conversation
from advisor.dialogue.search_result import SearchResult
from advisor.language.generation.labels import plural
from advisor.language.generation.phrases import count_words, printable
from advisor.moves.from_dicts import Moves
from advisor.personalization import Profile

RATINGS = range(1, 6)
# Takes a conversation's id and the user's closing rating. A front end asks only if it has one.
RatingCallback = Callable[[str, int], None]


class Backend(Protocol):
    """The part of `Advisor` that front ends use."""

    @property
    def catalog(self) -> Catalog:
        """The catalog that new conversations are about."""

    def start(self, user: str) -> Conversation:
        """Begin a conversation."""

    def resume(self, conversation_id: str, *, finished: bool = False) -> Conversation:
        """Continue a stored conversation; with `finished`, even one that is over."""

    def unfinished(self, user: str) -> list[str]:
        """Return the ids of the user's open conversations."""

    def find(self, moves: Moves, user: str | None = None, count: int = 10) -> SearchResult:
        """Return the best matches for some moves, with no conversation."""

    def profile(self, user: str) -> Profile:
        """Return what has been learned about the user."""

    def forget(self, user: str) -> None:
        """Erase all that is stored about the user."""


class RatedBackend(Backend, Protocol):
    """A backend that also takes the user's rating of each conversation, as a duel may."""

    def rate(self, conversation_id: str, rating: int) -> None:
        """Record the rating, from 1 to 5, of a finished conversation."""


def introduce_catalog(catalog: Catalog) -> str:
    """Return the sentence with which the advisor introduces its catalog."""
    noun, credit = catalog.contents.schema.noun, catalog.contents.schema.credit
    things = noun if len(catalog) == 1 else plural(noun)
    if catalog.is_demo:
        things = f"fictional Bay Area {things}"
    source = f" ({credit})" if credit else ""
    return printable(f"I know {count_words(len(catalog))} {things}{source}.")
