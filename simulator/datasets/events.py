"""Events: who did what with which item, and when."""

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
    """One rating, click or other action of a user on an item.

    Attributes:
        user: The user's position in `Events.user_ids`.
        item: The item's position in `Events.item_ids`.
        rating: The rating, if there is one.
        time: The time in seconds, if it is known.
        action: What the user did, such as "buy", if it is known.
        session: The number of the session, if it is known.
    """

    user: int
    item: int
    rating: float | None = None
    time: float | None = None
    action: str | None = None
    session: int | None = None


@dataclass(frozen=True, eq=False)
class Events:
    """Ratings, clicks or a log, as arrays with an entry for each event.

    Iterating gives an `Event` for each. A subset keeps all the ids, so that positions in it agree
    with those in the whole.

    Attributes:
        user_ids: Every user's id. `read_events` sorts them, numbers by their value.
        item_ids: Every item's id, sorted likewise.
        users: Each event's user, as a position in `user_ids`.
        items: Each event's item, as a position in `item_ids`.
        ratings: Each event's rating, or None if there are none.
        times: Each event's time in seconds, or None.
        actions: Each event's action as text, or None.
        sessions: Each event's session as a number, or None.
        notes: Messages on what in the file was not read.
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
        """Return a copy of some of the events, given by their positions or by a mask."""
        columns = {name: getattr(self, name) for name in _COLUMNS}
        return replace(self, **{n: c[rows] for n, c in columns.items() if c is not None})

    def copy(self) -> "Events":
        """Return the same events in new arrays."""
        return self.take(np.arange(len(self)))

    def in_time_order(self) -> "Events":
        """Return the events oldest first. Ties, and events without times, keep their order."""
        return self if self.times is None else self.take(self.times.argsort(kind="stable"))

    def latest(self) -> "Events":
        """Return one event for each user and item: the last in time, or else in the file."""
        pairs = self.users * len(self.item_ids) + self.items
        if np.diff(np.sort(pairs)).all():
            return self
        order = np.arange(len(self)) if self.times is None else self.times.argsort(kind="stable")
        newest_first = order[::-1]
        _, newest = np.unique(pairs[newest_first], return_index=True)
        return self.take(np.sort(newest_first[newest]))

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """The users-by-items matrix of the latest ratings, or of ones if there are no ratings.

        A rating of 0 is stored, and so differs from no rating.
        """
        kept = self.latest()
        values = np.ones(len(kept)) if kept.ratings is None else kept.ratings
        shape = len(self.user_ids), len(self.item_ids)
        return sparse.csr_array((values, (kept.users, kept.items)), shape=shape)
