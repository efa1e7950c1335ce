"""Many strings in one block of bytes, so that a million names cost no million objects."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

_END = b"\0"
_SCANS_BEFORE_INDEXING = 50  # take about as long as indexing does


class Texts:
    """An immutable list of strings without NUL characters."""

    def __init__(self, block: bytes) -> None:
        self.block = block
        self._scans = 0

    @cached_property
    def _ends(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.frombuffer(self.block, np.uint8) == 0)

    @classmethod
    def pack(cls, texts: Sequence[str]) -> "Texts":
        """Pack strings into one block."""
        return cls("\0".join(["", *texts, ""]).encode())

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, row: int) -> str:
        return self.block[self._ends.item(row) + 1 : self._ends.item(row + 1)].decode()

    def find(self, text: str) -> int | None:
        """Return the first row that is exactly this text, or None."""
        return next(iter(self.find_all(text, most=1)), None)

    def find_all(self, text: str, most: int | None = None) -> list[int]:
        """Return the rows that are exactly this text, or the first `most` of them."""
        if "\0" in text:
            return []
        self._scans += 1
        search = self._scan if self._scans <= _SCANS_BEFORE_INDEXING else self._look_up
        return list(islice(search(text), most))

    def _scan(self, text: str) -> Iterator[int]:
        sought, start = _END + text.encode(errors="replace") + _END, -1
        while (start := self.block.find(sought, start + 1)) >= 0:
            yield int(self._ends.searchsorted(start))

    def _look_up(self, text: str) -> Iterator[int]:
        checksums, rows = self._index
        own = crc32(text.encode(errors="replace"))
        start, end = checksums.searchsorted([own, own + 1])
        return (row for row in map(int, rows[start:end]) if self[row] == text)

    @cached_property
    def _index(self) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
        """The texts' checksums in ascending order, and the row of each."""
        checksums = np.fromiter(map(crc32, self.block.split(_END)[1:-1]), np.int64)
        rows = checksums.argsort(kind="stable")
        return checksums[rows], rows

    def unpack(self) -> list[str]:
        """Return all the strings as a list."""
        return self.block.decode().split("\0")[1:-1]
