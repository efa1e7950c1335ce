"""The visitors' conversations. In one process, each visitor's turns are taken one at a time."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from inspect import signature
from threading import Lock

from starlette.exceptions import HTTPException

from advisor.dialogue import Conversation
from advisor.errors import AdvisorError
from advisor.frontends.backend import Backend
from advisor.frontends.web import limits
from advisor.frontends.web.queueing import VisitorLocks
from advisor.moves import Quit
from advisor.store import ConflictError, StoreError


class SessionCache:
    """A cache of recent conversations. Any other, or a stale one, is resumed from the store."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        # A backend of someone's own may resume only open conversations.
        self._even_if_over = {"finished": True} if _resumes_finished(backend) else {}
        self._locks = VisitorLocks()
        self._cached: OrderedDict[tuple[str, str], Conversation] = OrderedDict()
        self._cache_lock = Lock()

    @contextmanager
    def start(self, user: str) -> Iterator[Conversation]:
        """Start a conversation under the visitor's lock. If too many are open, close the oldest."""
        with self._locks.hold(user):
            unfinished = self._backend.unfinished(user)
            for oldest in unfinished[: max(len(unfinished) + 1 - limits.OPEN_A_VISITOR, 0)]:
                with suppress(ConflictError, HTTPException):  # another process got there first
                    self._take(user, oldest).follow_up([Quit()])
            yield self._keep(user, self._backend.start(user))

    @contextmanager
    def open(self, user: str, conversation: str) -> Iterator[Conversation]:
        """Yield one of the visitor's conversations, open or over, under the visitor's lock."""
        with self._locks.hold(user):
            try:
                yield self._keep(user, self._take(user, conversation))
            except StoreError:
                self._drop(user, conversation)  # the store failed midway, and is to be believed
                raise

    @contextmanager
    def open_to_read(self, user: str, conversation: str) -> Iterator[Conversation]:
        """Yield a conversation only to be read: a copy from the store, if the visitor is busy."""
        with self._locks.try_hold(user) as is_free:
            copy = None if is_free else self._resume(user, conversation)
            if copy is not None and copy.transcript.user == user:
                yield copy
            else:
                with self.open(user, conversation) as chat:
                    yield chat

    def forget(self, user: str) -> None:
        """Erase the visitor, here and in the store."""
        with self._locks.hold(user):
            with self._cache_lock:
                for key in [key for key in self._cached if key[0] == user]:
                    del self._cached[key]
            self._backend.forget(user)

    def _take(self, user: str, conversation: str) -> Conversation:
        """Take a conversation from the cache or the store; 404 unless it is this visitor's."""
        chat = self._drop(user, conversation)
        if chat is None or chat.catalog is not self._backend.catalog or not chat.is_current():
            chat = self._resume(user, conversation)
        if chat is None or chat.transcript.user != user:
            raise HTTPException(404, "You have no such conversation. Start a new one.")
        return chat

    def _resume(self, user: str, conversation: str) -> Conversation | None:
        try:
            return self._backend.resume(conversation, **self._even_if_over)
        except AdvisorError as error:
            if isinstance(error, StoreError) or conversation in self._backend.unfinished(user):
                raise
            return None

    def _drop(self, user: str, conversation: str) -> Conversation | None:
        with self._cache_lock:
            return self._cached.pop((user, conversation), None)

    def _keep(self, user: str, chat: Conversation) -> Conversation:
        with self._cache_lock:
            self._cached[user, chat.id] = chat
            if len(self._cached) > limits.KEPT_IN_MEMORY:
                self._cached.popitem(last=False)
        return chat


def _resumes_finished(backend: Backend) -> bool:
    try:
        signature(backend.resume).bind("id", finished=True)
    except TypeError:
        return False
    return True
