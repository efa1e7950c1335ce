"""One time limit for all that a call waits for, however many locks and statements it needs."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock, Semaphore

from advisor.store.errors import StoreError

PATIENCE_SECONDS = 30.0
# A call that has spent its time on other things, such as a slow model, can still get its turn.
LEAST_SECONDS = 0.5
_DEADLINE: ContextVar[float | None] = ContextVar("deadline", default=None)


@contextmanager
def time_limit(seconds: float | None = None) -> Iterator[None]:
    """All waits inside end by one deadline. A limit within another can only bring it forward."""
    seconds = PATIENCE_SECONDS if seconds is None else seconds
    token = _DEADLINE.set(time.monotonic() + min(seconds, seconds_left()))
    try:
        yield
    finally:
        _DEADLINE.reset(token)


def seconds_left() -> float:
    """How long a wait that begins now may last."""
    if (deadline := _DEADLINE.get()) is None:
        return PATIENCE_SECONDS
    return max(deadline - time.monotonic(), LEAST_SECONDS)


@contextmanager
def holding(lock: "Lock | Semaphore", store: object) -> Iterator[None]:
    """Hold a lock, unless the time runs out first. `store` is how the error names the store."""
    if not lock.acquire(timeout=seconds_left()):
        raise busy_error(store)
    try:
        yield
    finally:
        lock.release()


def busy_error(store: object) -> StoreError:
    """The error for a wait that has run out of time."""
    return StoreError(
        f"The store {store} is locked by another writer, and the wait of {PATIENCE_SECONDS:g} "
        "seconds is over. Try again when that writer has finished."
    )
