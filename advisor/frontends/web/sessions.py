"""The visitors' conversations. Each visitor is served one request at a time."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from starlette.exceptions import HTTPException

from advisor.dialogue import Conversation
from advisor.errors import AdvisorError
from advisor.frontends.host import Host
from advisor.frontends.web import limits
from advisor.moves import Quit
from advisor.store import StoreError

_LOCKS = 1024  # shared between visitors, so that their number does not grow


class SessionCache:
    """Keeps recent conversations in memory, and resumes any other from the store."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._locks = [Lock() for _ in range(_LOCKS)]
        self._kept: OrderedDict[tuple[str, str], Conversation] = OrderedDict()
        self._keeping = Lock()

    @contextmanager
    def started(self, user: str) -> Iterator[Conversation]:
        """A new conversation. If the visitor has too many open, the oldest is closed."""
        with self._lock_of(user):
            unfinished = self._host.unfinished(user)
            for oldest in unfinished[: max(len(unfinished) + 1 - limits.OPEN_A_VISITOR, 0)]:
                self._take(user, oldest).send([Quit()])
            yield self._keep(user, self._host.start(user))

    @contextmanager
    def opened(self, user: str, conversation: str) -> Iterator[Conversation]:
        """One of the visitor's conversations, open or over, for as long as a request uses it."""
        with self._lock_of(user):
            chat = self._take(user, conversation)
            try:
                yield self._keep(user, chat)
            except AdvisorError:
                self._drop(user, conversation)  # another process may have gone on with it
                raise

    def forget(self, user: str) -> None:
        """Erase the visitor, here and in the store."""
        with self._lock_of(user):
            with self._keeping:
                for key in [key for key in self._kept if key[0] == user]:
                    del self._kept[key]
            # Erasing rewrites the whole store, which a stranger should not be able to ask for.
            if self._host.profile(user).conversations or self._host.unfinished(user):
                self._host.forget(user)

    def _lock_of(self, user: str) -> Lock:
        return self._locks[hash(user) % _LOCKS]

    def _take(self, user: str, conversation: str) -> Conversation:
        """Someone else's conversation looks the same as none."""
        if chat := self._drop(user, conversation):
            return chat
        if conversation in self._host.unfinished(user):
            return self._host.resume(conversation)
        if (chat := self._finished(conversation)) and chat.transcript.user == user:
            return chat
        raise HTTPException(404, "You have no such open conversation. Start a new one.")

    def _finished(self, conversation: str) -> Conversation | None:
        try:
            return self._host.resume(conversation, finished=True)
        except StoreError:
            raise
        except AdvisorError:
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
