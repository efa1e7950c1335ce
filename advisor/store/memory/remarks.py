"""Remarks in memory."""

from collections.abc import Container
from threading import Lock

from advisor.store.store import Remark


class MemoryRemarks:
    """The `Remarks` of a `MemoryStore`. `erased` has the ids of its erased conversations."""

    def __init__(self, erased: Container[str]) -> None:
        self._erased = erased
        self._remarks: list[Remark] = []
        self._by_user: dict[tuple[str, str], list[Remark]] = {}
        self._lock = Lock()

    def add(self, remark: Remark) -> None:
        """Append a remark, unless its conversation is among the erased."""
        with self._lock:
            if remark.conversation in self._erased:
                return
            self._remarks.append(remark)
            self._by_user.setdefault((remark.catalog, remark.user), []).append(remark)

    def about(self, catalog: str, user: str) -> list[Remark]:
        """Return a copy of one user's remarks."""
        return list(self._by_user.get((catalog, user), ()))

    def all(self) -> list[Remark]:
        """Return a copy of the whole log."""
        return list(self._remarks)

    def erase(self, catalog: str, user: str) -> None:
        """Replace a user's remarks with one `Remark.of_erasure` for each of their topics."""
        with self._lock:
            erased = self._by_user.pop((catalog, user), [])
            self._remarks = [r for r in self._remarks if (r.catalog, r.user) != (catalog, user)]
        for topic in sorted({remark.topic for remark in erased}):
            self.add(Remark.of_erasure(catalog, topic))
