"""What a front end talks to: an `Advisor`, or anything that behaves as one."""

from collections.abc import Callable
from typing import Protocol

from advisor.catalog import Catalog
from advisor.dialogue import Conversation
from advisor.language.phrases import count_words, plural, printable
from advisor.personalization import Profile

RATINGS = range(1, 6)
# Takes a conversation's id and the user's closing rating. A front end asks only if it has one.
Rate = Callable[[str, int], None]


class Host(Protocol):
    catalog: Catalog

    def start(self, user: str) -> Conversation: ...

    def resume(self, conversation_id: str) -> Conversation: ...

    def unfinished(self, user: str) -> list[str]: ...

    def profile(self, user: str) -> Profile: ...

    def forget(self, user: str) -> None: ...


def acquaintance(catalog: Catalog) -> str:
    """How the advisor introduces its catalog."""
    noun, credit = catalog.contents.schema.noun, catalog.contents.schema.credit
    things = noun if len(catalog) == 1 else plural(noun)
    known = f"{count_words(len(catalog))} {'fictional Bay Area ' * catalog.is_demo}{things}"
    return printable(f"I know {known}{f' ({credit})' if credit else ''}.")
