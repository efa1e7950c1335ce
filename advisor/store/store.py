"""The protocols that every store implements."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from advisor.catalog import Catalog
from advisor.moves import Transcript
from advisor.personalization import Memory, Tally, UserModel
from advisor.personalization.choices import Choice, Choices, DatedChoice


class Remark(NamedTuple):
    """A study's note about a conversation, such as which side of a duel served it.

    It is exported and erased with its user's data. `topic` names the study, and `content` is JSON.
    """

    catalog: str
    user: str
    conversation: str
    topic: str
    content: dict[str, Any]

    @classmethod
    def of_erasure(cls, catalog: str, topic: str) -> "Remark":
        """Make the anonymous remark that replaces an erased user's remarks on a topic."""
        return cls(catalog, "", "", topic, {"erased": True})


class Remarks(Protocol):
    """An append-only log of remarks, which are read back in the order that they were added."""

    def add(self, remark: Remark) -> None:
        """Append a remark, unless its conversation has been erased meanwhile."""

    def about(self, catalog: str, user: str) -> list[Remark]:
        """Return the remarks about one user in the catalog of this name."""

    def all(self) -> list[Remark]:
        """Return every remark, in every catalog."""


class AddedCatalogs(Protocol):
    """The catalogs whose items a store keeps, as `advisor catalog add` puts them there."""

    def add(self, catalog: Catalog, *, replacing: bool) -> None:
        """Store a catalog's items under its name, in place of any earlier version.

        Args:
            catalog: The catalog to store.
            replacing: Whether it may take its name over from a different catalog.

        Raises:
            AdvisorError: If a different catalog has the name, and `replacing` is false.
        """

    def open(self, name: str) -> Catalog | None:
        """Return the catalog that was last added under a name, or None if there is none."""

    def version(self, name: str) -> str | None:
        """Return a token that changes each time that a catalog is added, or None if it is absent.

        Servers poll it, so it must be quick to read.
        """

    def listing(self) -> list[dict[str, Any]]:
        """Return each catalog's `name`, number of `items` and `source`, sorted by name."""

    def remove(self, name: str) -> None:
        """Remove a catalog's items, if they are here. Its users' data stays."""


class Store(Protocol):
    """Keeps conversations and choices, by catalog and user.

    Threads may share a store, and each call happens whole or not at all. Any method may raise
    `StoreError`. An argument `catalog` that is a `str` is the catalog's name, and `user` is always
    a user's name.
    """

    @property
    def added_catalogs(self) -> AddedCatalogs:
        """The catalogs whose items are kept here."""

    @property
    def remarks(self) -> Remarks:
        """The notes that studies have made about conversations."""

    def enrol(self, catalog: Catalog) -> None:
        """Register a catalog. This comes before any other call about it.

        Args:
            catalog: The catalog, whose name, source and schema are recorded.

        Raises:
            AdvisorError: If a different catalog of the same name has data here.
        """

    def schema_of(self, catalog: str) -> dict[str, Any]:
        """Return the schema that a catalog was last enrolled with, or {} for an unknown one."""

    def record(self, transcript: Transcript, model: UserModel) -> None:
        """Append a conversation's latest turn.

        If the turn closes the conversation, update the user's memory and choices. If it undoes
        the close, take that update back.

        Args:
            transcript: The whole conversation. Its earlier turns have been recorded already.
            model: The user model whose cached memory is to be brought up to date.

        Raises:
            ConflictError: If the conversation was continued elsewhere, or erased.
        """

    def is_current(self, transcript: Transcript) -> bool:
        """Return whether a conversation was neither continued nor erased since this transcript."""

    def transcript(self, conversation: str) -> Transcript | None:
        """Return the conversation with this id, or None if there is none."""

    def transcripts(self, catalog: str, user: str) -> list[Transcript]:
        """Return a user's finished conversations in order of finishing, and then the open ones."""

    def all_transcripts(self) -> list[Transcript]:
        """Return every conversation, in every catalog, in the order that they began."""

    def unfinished(self, catalog: str, user: str) -> list[str]:
        """Return the ids of a user's open conversations, oldest first."""

    def endings(self, catalog: str) -> list[tuple[str, int]]:
        """Return the id and last turn's index of each finished conversation, oldest first."""

    def memory(self, catalog: str, user: str, model: UserModel, apart_from: str = "") -> Memory:
        """Return what a user model has learned about a user.

        Args:
            catalog: The catalog's name.
            user: The user's name.
            model: The model, which learns from any finished conversation that is not yet cached.
            apart_from: The id of an open conversation whose persistent moves are to be left out.

        Returns:
            The model's memory, which is empty for a new user. Its "statements" include the
            persistent moves, such as standing rules, of open conversations. If choices were
            imported for the user, "imported" has their item ids, the latest first.
        """

    def tally(self, catalog: str, model: UserModel) -> Tally:
        """Return the sum of the users' tallies under a model.

        Args:
            catalog: The catalog's name.
            model: The model whose memories hold the tallies.

        Returns:
            The sum over all users, or over at least the latest 200.
        """

    def import_choices(self, catalog: str, choices: Sequence[Choice | DatedChoice], /) -> None:
        """Add choices that were made elsewhere, without looking for duplicates.

        Args:
            catalog: The catalog's name.
            choices: Pairs of a user and an item's id, or `DatedChoice`s, oldest first.
        """

    def merge_choices(self, catalog: Catalog, choices: Sequence[DatedChoice], /) -> int:
        """Import those of a file's choices that were not imported before.

        Args:
            catalog: The catalog, whose present ids the choices have.
            choices: All of the file's choices, oldest first.

        Returns:
            The number that were new.
        """

    def imported(self, catalog: str, user: str) -> list[DatedChoice]:
        """Return the choices that were imported for a user, oldest first.

        One without a time comes after all that were imported before it.
        """

    def choices(self, catalog: Catalog) -> Choices:
        """Return what every user has chosen from a catalog, in conversations or by import."""

    def catalogs_of(self, user: str) -> dict[str, str]:
        """Return the source file of each catalog that has data about a user, by catalog name."""

    def forget(self, catalog: str, user: str) -> int:
        """Erase a user's conversations, memories, choices and remarks from one catalog.

        Each topic that they had remarks on gains a `Remark.of_erasure`.

        Args:
            catalog: The catalog's name.
            user: The user's name, which need not be known.

        Returns:
            The number of conversations that were erased.
        """

    def purge_deleted(self) -> None:
        """Remove any remaining bytes of deleted data, as far as the storage allows.

        `forget` does this too. Call it to complete an erasure that was cut short.
        """
