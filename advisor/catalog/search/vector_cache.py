"""The vectors of catalogs' texts, kept on disk. Whatever goes wrong there costs only time."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import blake2s
from itertools import islice
from pathlib import Path
from zlib import crc32

import numpy as np

from advisor.catalog.search.embedder import Embedder, Vectors
from advisor.progress import progress

_FORMAT = 1  # change it with the way that a text becomes a vector
_KEPT_AS = np.dtype("<i2")
_AT_ONCE = 500  # texts read or written; an interrupted run keeps what it has written
_WORTH_A_PROGRESS_BAR = 200  # texts
_PATIENCE_SECONDS = 2
_TABLE = "CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB, checksum INTEGER)"


def cache_folder() -> Path:
    """Return the folder for vectors: ADVISOR_CACHE, or else the user's cache folder."""
    import platformdirs

    given = os.environ.get("ADVISOR_CACHE")
    usual = platformdirs.user_cache_path("adaptive-advisor", appauthor=False)
    return Path(given).expanduser() if given else usual


class VectorCache:
    """A SQLite file for each model, keyed by a digest of the text. Processes may share it."""

    def __init__(self, embedder: Embedder, folder: Path) -> None:
        self._embedder = embedder
        self.path = folder / f"vectors-{_FORMAT}-{embedder.digest}.db"

    def vectors(self, texts: Sequence[str]) -> Vectors:
        """Return a vector for each text, embedding and saving those that are not yet cached."""
        keys = [blake2s(text.encode(errors="replace"), digest_size=16).digest() for text in texts]
        known = self._load(keys)
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        if missing:
            known |= self._embed_and_save(missing)
        packed = np.frombuffer(b"".join(map(known.__getitem__, keys)), _KEPT_AS)
        return packed.reshape(len(keys), self._embedder.width).astype(np.float32)

    def _embed_and_save(self, texts: dict[bytes, str]) -> dict[bytes, bytes]:
        vectors = self._embedder.vectors(texts.values())
        if len(texts) > _WORTH_A_PROGRESS_BAR:
            vectors = iter(progress(vectors, "Indexing by meaning, once", len(texts)))
        packed = zip(texts, (vector.astype(_KEPT_AS).tobytes() for vector in vectors), strict=True)
        made: dict[bytes, bytes] = {}
        while some := dict(islice(packed, _AT_ONCE)):
            self._save(some)
            made |= some
        return made

    def _load(self, keys: list[bytes]) -> dict[bytes, bytes]:
        known = {}
        with suppress(OSError, sqlite3.Error), self._connected() as db:
            for start in range(0, len(keys), _AT_ONCE):
                some = keys[start : start + _AT_ONCE]
                query = f"SELECT * FROM vectors WHERE key IN ({','.join('?' * len(some))})"
                for key, vector, checksum in db.execute(query, some):
                    if isinstance(vector, bytes) and crc32(vector) == checksum:
                        known[key] = vector
        return known

    def _save(self, vectors: dict[bytes, bytes]) -> None:
        rows = [(key, vector, crc32(vector)) for key, vector in vectors.items()]
        with suppress(OSError, sqlite3.Error):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self._connected() as db, db:
                db.execute(_TABLE)
                db.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", rows)

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=_PATIENCE_SECONDS)) as db:
                yield db
        except sqlite3.DatabaseError as error:
            # An operational error is a lock, a full disk or the like. Any other is damage.
            if not isinstance(error, sqlite3.OperationalError):
                self.path.unlink(missing_ok=True)
            raise
