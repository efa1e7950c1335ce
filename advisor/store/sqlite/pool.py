"""Connections to a file that may be deleted, moved or replaced at any time."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Condition, Thread

from advisor.store.deadlines import busy_error, seconds_left
from advisor.store.errors import StoreError

IDLE_SECONDS = 0.25
RELEASE_SECONDS = 1.0


class ConnectionPool:
    """Lends each thread a connection to the file that is now at the path.

    All are closed when the store is idle. That moves the write-ahead log into the file, which is
    then the whole store, and can be copied, moved or replaced like any other.
    """

    def __init__(self, path: Path, connect: Callable[[], sqlite3.Connection]) -> None:
        self._path, self._connect = path, connect
        self._free: list[sqlite3.Connection] = []
        self._lent = 0
        self._last_use = 0.0
        self._inodes: dict[Path, int | None] = {}  # of the files that are open
        self._changed = Condition()

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """Lend a connection, and commit on leaving the block.

        Raise `StoreError` if a file was replaced meanwhile, since the write may be lost.
        """
        connection = self._take()
        try:
            with connection:
                yield connection
                self._raise_if_stale()
            self._raise_if_stale()
        finally:
            with self._changed:
                self._free.append(connection)
                self._lent, self._last_use = self._lent - 1, time.monotonic()
                self._changed.notify_all()

    def close(self) -> None:
        """Close the connections, unless one is in use or the log is yet to be saved."""
        with self._changed:
            if self._lent or (self._is_stale() and not self._checkpoint_log()):
                return
            while self._free:
                self._free.pop().close()
            self._inodes = {}

    def _take(self) -> sqlite3.Connection:
        deadline = time.monotonic() + seconds_left()
        with self._changed:
            while self._is_stale():
                self.close()
                if time.monotonic() > deadline:
                    raise busy_error(self._path)
                self._changed.wait(0.01)
            if not self._free:
                self._free.append(self._connect() if self._inodes else self._open_first())
            self._lent += 1
            return self._free.pop()

    def _open_first(self) -> sqlite3.Connection:
        wait_for_release(self._path)
        inode = _inode(self._path)
        connection = self._connect()
        self._inodes = {self._path: inode} | {file: _inode(file) for file in _logs(self._path)}
        Thread(target=self._close_when_idle, args=[self._inodes], daemon=True).start()
        return connection

    def _close_when_idle(self, inodes: object) -> None:
        while self._inodes is inodes:
            time.sleep(IDLE_SECONDS / 2)
            with self._changed:
                if time.monotonic() > self._last_use + IDLE_SECONDS:
                    self.close()

    def _is_stale(self) -> bool:
        return any(_inode(file) != inode for file, inode in self._inodes.items())

    def _raise_if_stale(self) -> None:
        if self._is_stale():
            raise StoreError(f"The store {self._path} was deleted or replaced just now. Try again.")

    def _checkpoint_log(self) -> bool:
        """Move the log into the file that it belongs to, since it would corrupt any other.

        Return False if another process is in the way.
        """
        with suppress(OSError, sqlite3.Error):
            if not empty_log(self._free[0]):
                return False
            for file in _logs(self._path):
                if _inode(file) == self._inodes[file]:
                    file.unlink()
        return True


def empty_log(connection: sqlite3.Connection) -> bool:
    """Move the write-ahead log into the file. Return False if another process is in the way."""
    is_busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy


def wait_for_release(path: Path) -> None:
    """If only some of a store's files exist, wait briefly for another process to close it."""
    deadline = time.monotonic() + RELEASE_SECONDS
    while any(map(Path.exists, _logs(path))) and not all(map(Path.exists, [path, *_logs(path)])):
        if time.monotonic() > deadline:  # a crash or a copy left it so
            return
        time.sleep(0.01)


def _logs(path: Path) -> list[Path]:
    return [Path(f"{path}-wal"), Path(f"{path}-shm")]


def _inode(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except OSError:
        return None
