"""Who did what with which item, and when."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from simulator.arrays import Floats, Ints, Mask

_COLUMNS = ("users", "items", "ratings", "times", "actions", "sessions")


class Event(NamedTuple):
    """`user` and `item` are positions in `Events.user_ids` and `Events.item_ids`."""

    user: int
    item: int
    rating: float | None = None
    time: float | None = None
    action: str | None = None
    session: int | None = None


@dataclass(frozen=True, eq=False)
class Events:
    """Ratings, clicks or a log, a row each. A part of them keeps all the ids, so positions agree.

    Times are float64 seconds. The ids are sorted, numbers by their value. `notes` say what in the
    file was not read.
    """

    user_ids: Sequence[str]
    item_ids: Sequence[str]
    users: Ints
    items: Ints
    ratings: Floats | None = None
    times: Floats | None = None
    actions: NDArray[np.object_] | None = None
    sessions: Ints | None = None
    notes: Sequence[str] = ()

    def __len__(self) -> int:
        return len(self.users)

    def __iter__(self) -> Iterator[Event]:
        optional = (self.ratings, self.times, self.actions, self.sessions)
        columns = (repeat(None) if column is None else column.tolist() for column in optional)
        return map(Event, self.users.tolist(), self.items.tolist(), *columns)

    def take(self, rows: Ints | Mask) -> "Events":
        """Some of the rows, copied."""
        columns = {name: getattr(self, name) for name in _COLUMNS}
        return replace(self, **{n: c[rows] for n, c in columns.items() if c is not None})

    def copy(self) -> "Events":
        return self.take(np.arange(len(self)))

    def in_time_order(self) -> "Events":
        return self if self.times is None else self.take(self.times.argsort(kind="stable"))

    def latest(self) -> "Events":
        """One row for each user and item: the last in time, or else in the file."""
        pairs = self.users * len(self.item_ids) + self.items
        if np.diff(np.sort(pairs)).all():
            return self
        order = np.arange(len(self)) if self.times is None else self.times.argsort(kind="stable")
        newest_first = order[::-1]
        _, newest = np.unique(pairs[newest_first], return_index=True)
        return self.take(np.sort(newest_first[newest]))

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """Users by items: the latest rating, or 1 without ratings. A rating of 0 is stored."""
        kept = self.latest()
        values = np.ones(len(kept)) if kept.ratings is None else kept.ratings
        shape = len(self.user_ids), len(self.item_ids)
        return sparse.csr_array((values, (kept.users, kept.items)), shape=shape)
