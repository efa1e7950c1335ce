"""What a front end talks to: an `Advisor`, or anything that behaves as one."""

from collections.abc import Callable
from typing import Protocol

from advisor.catalog import Catalog
from advisor.dialogue import Conversation
from advisor.dialogue.finding import Found
from advisor.language.generation.labels import plural
from advisor.language.generation.phrases import count_words, printable
from advisor.moves.reading import Moves
from advisor.personalization import Profile

RATINGS = range(1, 6)
# Takes a conversation's id and the user's closing rating. A front end asks only if it has one.
Rate = Callable[[str, int], None]


class Host(Protocol):
    """The part of `Advisor` that front ends use."""

    catalog: Catalog

    def start(self, user: str) -> Conversation:
        """Begin a conversation."""

    def resume(self, conversation_id: str, *, finished: bool = False) -> Conversation:
        """Continue a stored conversation; with `finished`, even one that is over."""

    def unfinished(self, user: str) -> list[str]:
        """The ids of the user's open conversations."""

    def find(self, moves: Moves, user: str | None = None, count: int = 10) -> Found:
        """The best matches for some moves, with no conversation."""

    def profile(self, user: str) -> Profile:
        """What has been learned about the user."""

    def forget(self, user: str) -> None:
        """Erase all that is stored about the user."""


def acquaintance(catalog: Catalog) -> str:
    """How the advisor introduces its catalog."""
    noun, credit = catalog.contents.schema.noun, catalog.contents.schema.credit
    things = noun if len(catalog) == 1 else plural(noun)
    known = f"{count_words(len(catalog))} {'fictional Bay Area ' * catalog.is_demo}{things}"
    return printable(f"I know {known}{f' ({credit})' if credit else ''}.")
