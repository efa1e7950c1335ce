"""How requests wait for each other. All of one request's waits share the store's time limit."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from threading import Lock, RLock
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException

from advisor.store.waiting import seconds_left

WRITERS = 32  # of Starlette's 40 threads
_BUSY = "The server is still busy with earlier requests. Try again later."


class WriterQueue:
    """A dependency of the routes that write. However they are held up, readers get a thread."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(WRITERS)

    async def __call__(self) -> AsyncIterator[None]:
        try:
            await asyncio.wait_for(self._places.acquire(), seconds_left())
        except TimeoutError:
            raise HTTPException(503, _BUSY) from None
        try:
            yield
        finally:
            self._places.release()


class VisitorLocks:
    """A lock for each visitor who has a request under way."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, RLock] = WeakValueDictionary()
        self._guard = Lock()

    @contextmanager
    def held(self, user: str) -> Iterator[None]:
        """Wait for the visitor's earlier requests."""
        with self.tried(user, seconds_left()) as is_held:
            if not is_held:
                raise HTTPException(503, _BUSY)
            yield

    @contextmanager
    def tried(self, user: str, seconds: float = 0) -> Iterator[bool]:
        """Whether the lock could be taken in so many seconds. Its holder may take it again."""
        with self._guard:
            lock = self._locks.setdefault(user, RLock())
        is_held = lock.acquire(timeout=seconds)
        try:
            yield is_held
        finally:
            if is_held:
                lock.release()
