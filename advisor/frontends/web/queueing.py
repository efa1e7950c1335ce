"""The queue and locks on which requests wait. A request's waits share the store's time limit."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from threading import Lock, RLock
from weakref import WeakValueDictionary

from starlette.exceptions import HTTPException

from advisor.store.deadlines import seconds_left

WRITERS = 32  # of Starlette's 40 threads
_BUSY = "The server is still busy with earlier requests. Try again later."


class WriterQueue:
    """A FastAPI dependency that caps the routes that write, so that readers always get a thread."""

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
    def hold(self, user: str) -> Iterator[None]:
        """Hold the visitor's lock, once their earlier requests are done; 503 if they time out."""
        with self.try_hold(user, seconds_left()) as is_held:
            if not is_held:
                raise HTTPException(503, _BUSY)
            yield

    @contextmanager
    def try_hold(self, user: str, seconds: float = 0) -> Iterator[bool]:
        """Try to hold the visitor's lock, which is re-entrant, and yield whether that succeeded."""
        with self._guard:
            lock = self._locks.setdefault(user, RLock())
        is_held = lock.acquire(timeout=seconds)
        try:
            yield is_held
        finally:
            if is_held:
                lock.release()
