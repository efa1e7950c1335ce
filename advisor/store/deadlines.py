"""One deadline for all the waiting in a call, however many locks and statements it needs."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock, Semaphore

from advisor.store.errors import StoreError

PATIENCE_SECONDS = 30.0
# A call that has spent its time on other things, such as a slow model, can still get its turn.
MIN_WAIT_SECONDS = 0.5
_DEADLINE: ContextVar[float | None] = ContextVar("deadline", default=None)


@contextmanager
def time_limit(seconds: float | None = None) -> Iterator[None]:
    """Set a deadline for all waits in the block. A nested limit can only bring it forward."""
    seconds = PATIENCE_SECONDS if seconds is None else seconds
    token = _DEADLINE.set(time.monotonic() + min(seconds, seconds_left()))
    try:
        yield
    finally:
        _DEADLINE.reset(token)


def seconds_left() -> float:
    """Return how long a wait that begins now may last."""
    if (deadline := _DEADLINE.get()) is None:
        return PATIENCE_SECONDS
    return max(deadline - time.monotonic(), MIN_WAIT_SECONDS)


@contextmanager
def hold_lock(lock: "Lock | Semaphore", store: object) -> Iterator[None]:
    """Hold a lock in the block, or raise `busy_error(store)` if the deadline comes first."""
    if not lock.acquire(timeout=seconds_left()):
        raise busy_error(store)
    try:
        yield
    finally:
        lock.release()


def busy_error(store: object) -> StoreError:
    """Make the error for a wait that timed out. `store` is the store's name or path."""
    return StoreError(
        f"The store {store} is locked by another writer, and the wait of {PATIENCE_SECONDS:g} "
        "seconds is over. Try again when that writer has finished."
    )
