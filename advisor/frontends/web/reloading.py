"""A backend that reloads its catalog when that is added to the store again."""

import logging
import time
from collections.abc import Callable
from typing import cast

from advisor.catalog import Catalog
from advisor.dialogue import Conversation
from advisor.dialogue.search_result import SearchResult
from advisor.frontends.backend import Backend, RatedBackend
from advisor.moves.from_dicts import Moves
from advisor.personalization import Profile
from advisor.store import StoreError

CHECK_SECONDS = 1


class ReloadingBackend:
    """A `Backend` that passes each call on to the one for the catalog's latest version.

    Args:
        open_backend: Opens a backend on the catalog as it now is.
        read_version: Returns the catalog's version, or None if it has been removed.
    """

    def __init__(
        self, open_backend: Callable[[], Backend], read_version: Callable[[], str | None]
    ) -> None:
        self._open_backend, self._read_version = open_backend, read_version
        self._version = read_version()  # first, so that a change while opening is not missed
        self._backend = open_backend()

    def watch(self) -> None:
        """Keep checking for a new version, for as long as the process lives."""
        while True:
            time.sleep(CHECK_SECONDS)
            self.check()

    def check(self) -> None:
        """Change to a new version, if there is one and it can be opened."""
        version = None
        try:
            if (version := self._read_version()) in (None, self._version):
                return
            self._backend = self._open_backend()
        except Exception as error:
            if version is not None:
                logging.getLogger("advisor").error("The old catalog is still served. %s", error)
            if isinstance(error, StoreError):  # which may pass, so it is worth another try
                return
        self._version = version

    @property
    def catalog(self) -> Catalog:
        """The latest version of the catalog."""
        return self._backend.catalog

    def start(self, user: str) -> Conversation:
        """Begin a conversation."""
        return self._backend.start(user)

    def resume(self, conversation_id: str, *, finished: bool = False) -> Conversation:
        """Continue a stored conversation, with the latest version of the catalog."""
        return self._backend.resume(conversation_id, finished=finished)

    def unfinished(self, user: str) -> list[str]:
        """Return the ids of the user's open conversations."""
        return self._backend.unfinished(user)

    def find(self, moves: Moves, user: str | None = None, count: int = 10) -> SearchResult:
        """Return the best matches for some moves."""
        return self._backend.find(moves, user, count)

    def profile(self, user: str) -> Profile:
        """Return what has been learned about the user."""
        return self._backend.profile(user)

    def forget(self, user: str) -> None:
        """Erase all that is stored about the user."""
        self._backend.forget(user)

    def rate(self, conversation_id: str, rating: int) -> None:
        """Record a rating. The backend behind this one must be a `RatedBackend`."""
        cast("RatedBackend", self._backend).rate(conversation_id, rating)
