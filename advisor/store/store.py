"""What every store does. Threads may share one, and each call happens whole or not at all."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from advisor.catalog import Catalog
from advisor.moves import Transcript
from advisor.personalization import Memory, Tally, UserModel
from advisor.personalization.choices import Choice, Choices, DatedChoice


class Remark(NamedTuple):
    """What a study notes about a conversation. It is exported and erased with the user's data."""

    catalog: str
    user: str
    conversation: str
    topic: str
    content: dict[str, Any]

    @classmethod
    def of_erasure(cls, catalog: str, topic: str) -> "Remark":
        """What takes the place of an erased user's remarks on a topic. It names nobody."""
        return cls(catalog, "", "", topic, {"erased": True})


class Remarks(Protocol):
    """A store's remarks. They are only ever added, and come back in that order."""

    def add(self, remark: Remark) -> None:
        """Keep a remark, unless it is about a conversation that has been erased meanwhile."""

    def about(self, catalog: str, user: str) -> list[Remark]:
        """One user's."""

    def all(self) -> list[Remark]:
        """Everyone's, in every catalog."""


class AddedCatalogs(Protocol):
    """The catalogs whose items a store keeps."""

    def add(self, catalog: Catalog, *, replacing: bool) -> None:
        """`replacing` says that the catalog takes over its name, whatever had it before."""

    def open(self, name: str) -> Catalog | None:
        """The catalog that was last added under a name."""

    def edition(self, name: str) -> str | None:
        """A text that changes each time that the catalog is added. It is quick to read."""

    def listing(self) -> list[dict[str, Any]]:
        """Each catalog's `name`, number of `items` and `source`, by name."""

    def remove(self, name: str) -> None:
        """Remove a catalog's items. Its users' data stays."""


class Store(Protocol):
    """Keeps each catalog's conversations and choices, under the catalog's name."""

    @property
    def added(self) -> AddedCatalogs:
        """The catalogs that are kept here."""

    @property
    def remarks(self) -> Remarks:
        """What studies have noted."""

    def enrol(self, catalog: Catalog) -> None:
        """Make a catalog known, before any other call about it. Refuse another of the same name."""

    def schema_of(self, catalog: str) -> dict[str, Any]:
        """How the catalog was read when it was last enrolled."""

    def record(self, transcript: Transcript, model: UserModel) -> None:
        """Keep the transcript's last turn. If that takes back the close, unlearn the rest.

        Raise `ConflictError` if the conversation was continued elsewhere, or erased.
        """

    def is_current(self, transcript: Transcript) -> bool:
        """Whether the conversation has been neither continued nor erased since this transcript."""

    def transcript(self, conversation: str) -> Transcript | None:
        """The conversation with this id."""

    def transcripts(self, catalog: str, user: str) -> list[Transcript]:
        """A user's conversations: the finished ones as they finished, then the unfinished."""

    def all_transcripts(self) -> list[Transcript]:
        """Everyone's conversations, in every catalog, in the order that they began."""

    def unfinished(self, catalog: str, user: str) -> list[str]:
        """The ids of a user's open conversations, oldest first."""

    def endings(self, catalog: str) -> list[tuple[str, int]]:
        """The id and the last turn's number of each finished conversation, as they began."""

    def memory(self, catalog: str, user: str, model: UserModel, apart_from: str = "") -> Memory:
        """What the model makes of the user's finished conversations, and all their statements.

        Under "imported" are the ids of the items that were imported for them, the latest first.
        `apart_from` is the id of an open conversation whose statements are left out.
        """

    def tally(self, catalog: str, model: UserModel) -> Tally:
        """The sum of the users' tallies, or of the latest 200 or more."""

    def import_choices(self, catalog: str, choices: Sequence[Choice | DatedChoice], /) -> None:
        """Keep choices that were made elsewhere. They come oldest first."""

    def merge_choices(self, catalog: Catalog, choices: Sequence[DatedChoice], /) -> int:
        """Import those of a file's choices that were not imported before, and count them."""

    def imported(self, catalog: str, user: str) -> list[DatedChoice]:
        """All that was imported for a user, by time. One without a time follows those before it."""

    def choices(self, catalog: Catalog) -> Choices:
        """What every user has chosen, in conversations or elsewhere."""

    def catalogs_of(self, user: str) -> dict[str, str]:
        """The catalogs that hold something about a user, each with the file that it came from."""

    def forget(self, catalog: str, user: str) -> int:
        """Erase a user, and return the number of their conversations.

        Each topic that they had remarks on gains a `Remark.of_erasure`.
        """

    def scrub(self) -> None:
        """Remove what traces of erased data can be removed, as after an erasure that failed."""
