"""The reader of ratings, clicks and logs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from advisor.catalog.attribute import Kind, value_key
from advisor.catalog.cells.text import is_blank
from advisor.catalog.logs.time_columns import are_times_not_ratings
from simulator.datasets.events import Events
from simulator.datasets.ids import shared_ids
from simulator.datasets.role_table import RoleTable, TableSource
from simulator.datasets.unused_columns import unused_column_notes

ROLES = ("user", "item", "rating", "time", "action", "session")
_HEADERLESS_ROLES = ("user", "item", "rating", "time")


def read_events(
    data: TableSource, *, columns: Mapping[str, str] | None = None, items: Iterable[str] = ()
) -> Events:
    """Read a table of users and items, and of any ratings, times, actions and sessions.

    Args:
        data: A file, a DataFrame, or a dict of columns by header. In a file without a header, the
            columns are user, item, rating and time.
        columns: Headers by role, such as `{"user": "reviewer"}`, for columns whose header is not a
            usual one. The roles are user, item, rating, time, action and session.
        items: More item ids to know of, such as a catalog's.

    Returns:
        The events, in the table's order. Their `notes` name unread columns that look useful.

    Raises:
        AdvisorError: If the table cannot be read, lacks a user or an item column, or has a bad
            cell.
    """
    source = open_event_table(data, columns)
    user_ids, (users,) = shared_ids([source.ids("user")])
    item_ids, (codes,) = shared_ids([source.ids("item")], items)
    return with_optional_columns(Events(user_ids, item_ids, users, codes), source)


def open_event_table(
    data: TableSource, columns: Mapping[str, str] | None, *, shared: Sequence[str] = ()
) -> RoleTable:
    """Open a table of events and find its columns. Sessions stand in for missing users."""
    source = RoleTable(data, ROLES, columns, headerless=_HEADERLESS_ROLES, shared=shared)
    source.headers["user"] = source.headers[source.require("user", "session")]
    if _has_times_third(source):  # the columns are user, item, time, and maybe rating
        fourth = source.headers.get("time")
        source.headers["time"] = source.headers.pop("rating")
        if fourth:
            source.headers["rating"] = fourth
    return source


def _has_times_third(source: RoleTable) -> bool:
    """Return whether a file with no header has times where the ratings usually are."""
    if source.has_header or source.named.keys() & {"rating", "time"}:
        return False
    third = source.headers.get("rating")
    return third is not None and are_times_not_ratings(source.sample(third))


def with_optional_columns(events: Events, source: RoleTable) -> Events:
    """Return the events with the table's ratings, times, actions, sessions and notes."""
    ratings = source.numbers("rating") if "rating" in source else None
    times = source.seconds("time") if "time" in source else None
    actions = None
    if "action" in source:
        cells = source.cells("action")
        actions = np.array(list(map(value_key, cells.texts)), object)[cells.codes]
    sessions = None
    if "session" in source:
        _, (sessions,) = shared_ids([source.ids("session")])
    notes = (
        *_order_notes(events, source),
        *_missing_id_notes(events, source),
        *unused_column_notes(source),
    )
    return replace(
        events, ratings=ratings, times=times, actions=actions, sessions=sessions, notes=notes
    )


def _missing_id_notes(events: Events, source: RoleTable) -> Iterator[str]:
    """Warn of ids such as NULL, which may stand for every guest.

    They are kept, since NA may be someone's name.
    """
    sides = ("user", events.user_ids, events.users), ("item", events.item_ids, events.items)
    for role, ids, positions in sides:
        for at, text in enumerate(ids):
            if is_blank(text, Kind.NUMBER) and (rows := int((positions == at).sum())):
                yield (
                    f'{source.name}: "{text}" is read as one {role}, in {rows:,} of '
                    f"{len(events):,} rows. If it means that the {role} is unknown, remove them."
                )


def _order_notes(events: Events, source: RoleTable) -> Iterator[str]:
    """Warn if a file without a header may have the item before the user.

    Numbered ids come user first, as MovieLens's do. Amazon's, which are text, come both ways.
    """
    if source.has_header or source.named.keys() & {"user", "item"}:
        return
    if not all(map(str.isdigit, [*events.user_ids, *events.item_ids])):
        yield (
            f"{source.name} has no header, so its first column is read as the user, such as "
            f'"{events.user_ids[events.users[0]]}", and its second as the item. If the item comes '
            "first, give --column user=item --column item=user."
        )
