"""Reading ratings, clicks and logs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from simulator.datasets.events import Events
from simulator.datasets.ids import shared_ids
from simulator.datasets.source import Data, Source

ROLES = ("user", "item", "rating", "time", "action", "session")
_LEAST_TIMESTAMP = 1e8


def read_events(
    data: Data, *, columns: Mapping[str, str] | None = None, items: Iterable[str] = ()
) -> Events:
    """A table of users and items, and maybe ratings, times, actions and sessions, in its order.

    `data` is a file, or columns by header. `columns` names the header of any of those roles.
    Without a header, the columns are user, item, rating and time. `items` are further item ids,
    such as a catalog's.
    """
    source = events_source(data, columns)
    user_ids, (users,) = shared_ids([source.ids("user")])
    item_ids, (codes,) = shared_ids([source.ids("item")], items)
    return with_details(Events(user_ids, item_ids, users, codes), source)


def events_source(data: Data, columns: Mapping[str, str] | None) -> Source:
    source = Source(data, ROLES, columns, headerless=ROLES[:4])
    source.headers["user"] = source.headers[source.require("user", "session")]
    return source


def with_details(events: Events, source: Source) -> Events:
    """Adds whatever the source has besides users and items."""
    ratings = source.numbers("rating") if "rating" in source else None
    times = source.seconds("time") if "time" in source else None
    if ratings is not None and times is None and ratings.min() > _LEAST_TIMESTAMP:
        ratings, times = None, ratings  # clicks without a header: user, item, time
    actions = None
    if "action" in source:
        cells = source.cells("action")
        actions = np.array([text.casefold() for text in cells.texts], object)[cells.codes]
    sessions = shared_ids([source.ids("session")])[1][0] if "session" in source else None
    return replace(events, ratings=ratings, times=times, actions=actions, sessions=sessions)
