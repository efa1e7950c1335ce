"""Reading a store without writing to its file or its folder."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import RLock
from weakref import finalize

from advisor.store.errors import StoreError
from advisor.store.sqlite.errors import BUSY_SECONDS, execute_with_retry
from advisor.store.sqlite.format import migrate

_WITHOUT_LOCKS = "win32-none" if os.name == "nt" else "unix-none"


class FileChangedError(StoreError):
    """Another program began to write to a file that was being read without locks."""


@contextmanager
def read_only_connection(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a connection that leaves the store's files exactly as they are.

    A plain reader would make a log and its index, and on closing move the log into the file.
    """
    has_log, has_index = (Path(f"{path}{suffix}").exists() for suffix in ("-wal", "-shm"))
    is_shared = has_log and has_index
    address = f"{path.as_uri()}?mode=ro"
    if not is_shared:  # nobody has the store open, so there are no locks to take
        address += f"&vfs={_WITHOUT_LOCKS}" if has_log else "&immutable=1"
    modified = path.stat().st_mtime_ns
    reader = sqlite3.connect(address, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
    with closing(reader):
        if not is_shared:
            reader.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the log's index in memory
        try:
            yield reader
        finally:
            if not is_shared and path.stat().st_mtime_ns != modified:
                raise FileChangedError(
                    f"The store {path} changed while it was being read. Try again."
                )


class Snapshot:
    """A read-only copy of a store in memory, migrated to the present format."""

    def __init__(self, path: Path) -> None:
        self._copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        finalize(self, self._copy.close)
        self._lock = RLock()
        with read_only_connection(path) as reader:
            reader.execute("BEGIN")
            execute_with_retry(reader, "PRAGMA schema_version")  # a backup would wait forever
            reader.backup(self._copy)
        migrate(self._copy, path)
        self._copy.execute("PRAGMA query_only = ON")

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """Lend the one connection, which threads take turns to use."""
        with self._lock, self._copy:
            yield self._copy
