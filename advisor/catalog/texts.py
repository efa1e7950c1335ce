"""Many strings in one block of bytes, so that a million names cost no million objects."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

_END = b"\0"


class Texts:
    """An immutable list of strings without NUL characters."""

    def __init__(self, block: bytes) -> None:
        self.block = block

    @cached_property
    def _ends(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.frombuffer(self.block, np.uint8) == 0)

    @classmethod
    def pack(cls, texts: Sequence[str]) -> "Texts":
        return cls("\0".join(["", *texts, ""]).encode())

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, row: int) -> str:
        return self.block[self._ends.item(row) + 1 : self._ends.item(row + 1)].decode()

    def find(self, text: str) -> int | None:
        """The first row that is exactly this text."""
        start = self.block.find(_END + text.encode(errors="replace") + _END)
        return None if start < 0 or "\0" in text else int(self._ends.searchsorted(start))

    def unpack(self) -> list[str]:
        return self.block.decode().split("\0")[1:-1]
