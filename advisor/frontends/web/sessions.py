"""The visitors' conversations. In one process, each visitor's turns are taken one at a time."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from inspect import signature
from threading import Lock

from starlette.exceptions import HTTPException

from advisor.dialogue import Conversation
from advisor.errors import AdvisorError
from advisor.frontends.host import Host
from advisor.frontends.web import limits
from advisor.frontends.web.queueing import VisitorLocks
from advisor.moves import Quit
from advisor.store import ConflictError, StoreError


class SessionCache:
    """Keeps recent conversations in memory, and resumes from the store any other or stale one."""

    def __init__(self, host: Host) -> None:
        self._host = host
        # A host written for the first release resumes only open conversations.
        self._even_if_over = {"finished": True} if _resumes_finished(host) else {}
        self._locks = VisitorLocks()
        self._kept: OrderedDict[tuple[str, str], Conversation] = OrderedDict()
        self._keeping = Lock()

    @contextmanager
    def started(self, user: str) -> Iterator[Conversation]:
        """A new conversation. If the visitor has too many open, the oldest is closed."""
        with self._locks.held(user):
            unfinished = self._host.unfinished(user)
            for oldest in unfinished[: max(len(unfinished) + 1 - limits.OPEN_A_VISITOR, 0)]:
                with suppress(ConflictError, HTTPException):  # another process got there first
                    self._take(user, oldest).follow_up([Quit()])
            yield self._keep(user, self._host.start(user))

    @contextmanager
    def opened(self, user: str, conversation: str) -> Iterator[Conversation]:
        """One of the visitor's conversations, open or over, for as long as a request uses it."""
        with self._locks.held(user):
            try:
                yield self._keep(user, self._take(user, conversation))
            except StoreError:
                self._drop(user, conversation)  # the store failed midway, and is to be believed
                raise

    @contextmanager
    def viewed(self, user: str, conversation: str) -> Iterator[Conversation]:
        """The same, only to be read. While the visitor is busy, it is a copy from the store."""
        with self._locks.tried(user) as is_free:
            copy = None if is_free else self._resumed(user, conversation)
            if copy is not None and copy.transcript.user == user:
                yield copy
            else:
                with self.opened(user, conversation) as chat:
                    yield chat

    def forget(self, user: str) -> None:
        """Erase the visitor, here and in the store."""
        with self._locks.held(user):
            with self._keeping:
                for key in [key for key in self._kept if key[0] == user]:
                    del self._kept[key]
            self._host.forget(user)

    def _take(self, user: str, conversation: str) -> Conversation:
        """Someone else's conversation looks the same as none."""
        chat = self._drop(user, conversation)
        if chat is None or chat.catalog is not self._host.catalog or not chat.is_current():
            chat = self._resumed(user, conversation)
        if chat is None or chat.transcript.user != user:
            raise HTTPException(404, "You have no such conversation. Start a new one.")
        return chat

    def _resumed(self, user: str, conversation: str) -> Conversation | None:
        try:
            return self._host.resume(conversation, **self._even_if_over)
        except AdvisorError as error:
            if isinstance(error, StoreError) or conversation in self._host.unfinished(user):
                raise
            return None

    def _drop(self, user: str, conversation: str) -> Conversation | None:
        with self._keeping:
            return self._kept.pop((user, conversation), None)

    def _keep(self, user: str, chat: Conversation) -> Conversation:
        with self._keeping:
            self._kept[user, chat.id] = chat
            if len(self._kept) > limits.KEPT_IN_MEMORY:
                self._kept.popitem(last=False)
        return chat


def _resumes_finished(host: Host) -> bool:
    try:
        signature(host.resume).bind("id", finished=True)
    except TypeError:
        return False
    return True
