"""A log made ready for replay: in time order, and split into visits."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from advisor.catalog import Catalog
from simulator.arrays import Ints
from simulator.datasets.events import Event, Events
from simulator.datasets.ids import shared_ids
from simulator.recommenders.advisor import no_shared_items_error


class EventInContext(NamedTuple):
    """An event, with what came before and after it in its visit."""

    event: Event
    previous: Event | None  # in the same visit
    coming: Ints  # the event's item, and then the rest of its visit's


class Recording:
    """A log that yields each event in its context, in order of time.

    Events of one time keep their order. Without sessions, a user's events are one visit.
    """

    def __init__(self, events: Events, catalog: Catalog | None) -> None:
        events = events.in_time_order()
        listed = set(catalog.contents.ids.unpack()) if catalog else set()
        if catalog and len(events):
            if listed.isdisjoint(events.item_ids[item] for item in np.unique(events.items)):
                raise no_shared_items_error(catalog, events.item_ids[events.items[0]])
            events = _with_items(events, listed)
        self.events = events
        self.in_catalog = np.array([item_id in listed for item_id in events.item_ids], bool)

    def __iter__(self) -> Iterator[EventInContext]:
        events, visits = self.events, self._visits()
        order = visits.argsort(kind="stable")
        by_visit = events.items[order]
        by_visit.flags.writeable = False
        starts, ends = order.argsort(), visits[order].searchsorted(visits, "right")
        last: dict[int, Event] = {}
        for event, visit, start, end in zip(
            events, visits.tolist(), starts.tolist(), ends.tolist(), strict=True
        ):
            yield EventInContext(event, last.get(visit), by_visit[start:end])
            last[visit] = event

    def empty_history(self) -> Events:
        """Return the ids with no events, and no reference through which to reach any."""
        empty = self.events.take(np.zeros(0, np.intp))
        return replace(empty, user_ids=list(empty.user_ids), item_ids=list(empty.item_ids))

    def notes(self) -> Iterator[str]:
        """Yield notes on what was not read, and on where the file's order stands in for time."""
        yield from self.events.notes
        if (times := self.events.times) is None:
            yield (
                "The log has no time column, so it is replayed in file order. Unless the oldest "
                "events come first, sort it, or give --column time=HEADER."
            )
        # A complex number holds a visit and a time as one value.
        elif tied := len(times) - len(np.unique(self._visits() + 1j * times)):
            yield (
                "Events with the same time as the one before them in their visit are replayed in "
                f"file order: {tied:,} of {len(times):,}."
            )

    def _visits(self) -> Ints:
        users, sessions = self.events.users, self.events.sessions
        # With the user, as some logs number each user's sessions from 1.
        return users if sessions is None else users * (sessions.max(initial=0) + 1) + sessions


def _with_items(events: Events, more: set[str]) -> Events:
    """Add item ids, and sort all again: ties go by position, and must not favour logged items."""
    ids, (moved,) = shared_ids([np.array(events.item_ids, object)], more)
    return replace(events, item_ids=ids, items=moved[events.items])
