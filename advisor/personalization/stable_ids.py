"""An immutable mapping from user names to integer ids, which is cheap to copy with changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MOST_RECENT = 1_000


@dataclass(frozen=True)
class StableIds:
    """Each user's id, which stays the same when other users are removed.

    A change copies only the recent changes, until there are enough to be worth merging.
    """

    _merged: dict[str, int] = field(default_factory=dict)
    _recent: dict[str, int | None] = field(default_factory=dict)  # None for a user who is gone

    def get(self, user: str) -> int | None:
        """Return a user's id, or None if they have none."""
        return self._recent.get(user, self._merged.get(user))

    def with_changes(self, changes: Mapping[str, int | None]) -> "StableIds":
        """Return a copy with some users' ids set, or removed where the id is None."""
        result = StableIds(self._merged, {**self._recent, **changes})
        return StableIds(result.to_dict()) if len(result._recent) > MOST_RECENT else result

    def to_dict(self) -> dict[str, int]:
        """Return every user's id, by name."""
        both = {**self._merged, **self._recent}
        return {user: user_id for user, user_id in both.items() if user_id is not None}
