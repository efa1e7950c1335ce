"""An immutable mapping from users to their serial numbers, which is cheap to change."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MOST_RECENT = 1_000


@dataclass(frozen=True)
class Serials:
    """A change copies only the recent ones, until there are enough to be worth merging."""

    _merged: dict[str, int] = field(default_factory=dict)
    _recent: dict[str, int | None] = field(default_factory=dict)  # None for a user who is gone

    def get(self, user: str) -> int | None:
        """The user's serial, if they have one."""
        return self._recent.get(user, self._merged.get(user))

    def changed(self, changes: Mapping[str, int | None]) -> "Serials":
        """With some users' serials set, or taken away by None."""
        result = Serials(self._merged, {**self._recent, **changes})
        return Serials(result.to_dict()) if len(result._recent) > MOST_RECENT else result

    def to_dict(self) -> dict[str, int]:
        """Every user's serial."""
        both = {**self._merged, **self._recent}
        return {user: serial for user, serial in both.items() if serial is not None}
