"""Reading ratings and logs through the one table reader."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from advisor.catalog.amounts import read_amounts
from advisor.catalog.headers import header_words
from advisor.catalog.table import Table, read_table
from advisor.errors import AdvisorError, unknown_name
from simulator.datasets.events import Events, Floats, Ints

# The headers that people give each column, the likeliest first. A trailing "id" is ignored.
HEADERS = {
    "user": ("user", "uid", "customer", "member", "reviewer", "visitor", "person", "username"),
    "item": (
        "item",
        "iid",
        "movie",
        "product",
        "book",
        "isbn",
        "asin",
        "song",
        "track",
        "artist",
        "game",
        "business",
        "place",
        "restaurant",
        "article",
    ),
    "rating": ("rating", "stars", "book rating", "overall", "value", "score"),
    "time": ("time", "timestamp", "datetime", "date", "ts", "created at", "event time"),
    "action": ("action", "event", "event type", "type"),
    "session": ("session", "visit"),
    "rank": ("rank", "position"),
    "score": ("score", "prediction"),
}
HEADERLESS = ("user", "item", "rating", "time")
_LEAST_TIMESTAMP = 1e8


def read_events(
    path: str | PathLike[str],
    *,
    columns: Mapping[str, str] | None = None,
    items: Iterable[str] = (),
) -> Events:
    """A table of users and items, and maybe ratings, times, actions and sessions, in file order.

    `columns` names the header of any of those roles. Without a header, the columns are user, item,
    rating and time. `items` are further item ids, such as a catalog's.
    """
    table = read_table(Path(path), headerless=HEADERLESS)
    found = find_columns(table, ("user", "item", "rating", "time", "action", "session"), columns)
    if "session" in found:
        found.setdefault("user", found["session"])
    require(table, found, "user", "item")
    ratings = read_numbers(table, found["rating"]) if "rating" in found else None
    if ratings is not None and "time" not in found and ratings.min() > _LEAST_TIMESTAMP:
        found["time"], ratings = found["rating"], None  # headerless clicks: user, item, time
    user_ids, users = read_ids(table, found["user"])
    item_ids, codes = read_ids(table, found["item"], items)
    return Events(
        user_ids,
        item_ids,
        users,
        codes,
        ratings,
        _read_times(table, found["time"]) if "time" in found else None,
        _read_actions(table, found["action"]) if "action" in found else None,
        read_ids(table, found["session"])[1] if "session" in found else None,
    )


def find_columns(
    table: Table, roles: Sequence[str], given: Mapping[str, str] | None = None
) -> dict[str, str]:
    """The header of each role that the table has."""
    found = dict(given or {})
    for role, header in found.items():
        if role not in roles:
            raise unknown_name("There is no column role", role, roles)
        if header not in table.columns:
            raise unknown_name(f"{table.name} has no column", header, table.columns)
    plain = {
        re.sub(r"(?<=\w{3}) ?id$", "", " ".join(header_words(header))): header
        for header in table.columns
    }
    for role in roles:
        headers = (plain[word] for word in HEADERS[role] if word in plain)
        if role not in found and (
            header := next((h for h in headers if h not in found.values()), "")
        ):
            found[role] = header
    return found


def require(table: Table, found: Mapping[str, str], *roles: str) -> None:
    for role in roles:
        if role not in found:
            raise AdvisorError(
                f"{table.name} has no {role} column; it has {', '.join(table.columns)}. "
                f'Call one "{role}", or name it with --column {role}=HEADER.'
            )


def read_ids(table: Table, header: str, more: Iterable[str] = ()) -> tuple[list[str], Ints]:
    """The sorted ids, and each row's position among them."""
    cells = table.columns[header]
    if "" in cells.texts:
        raise _bad_cell(table, header, "", "is blank")
    ids = sorted(
        {*cells.texts, *more},
        key=lambda text: (len(text), text) if text.isdigit() else (np.inf, text),
    )
    positions = {text: position for position, text in enumerate(ids)}
    return ids, np.array([positions[text] for text in cells.texts], np.intp)[cells.codes]


def read_numbers(table: Table, header: str) -> Floats:
    cells = table.columns[header]
    if "" in cells.texts or not (amounts := read_amounts(cells.texts)):
        odd = next((text for text in cells.texts if not read_amounts([text])), cells.texts[0])
        raise _bad_cell(table, header, odd, "is not a number like the others")
    return np.asarray(np.array(amounts.numbers)[cells.codes])


def _read_times(table: Table, header: str) -> Floats:
    cells = table.columns[header]
    if read_amounts(cells.texts[:1]):
        return read_numbers(table, header)
    seconds = []
    for text in cells.texts:
        try:
            moment = datetime.fromisoformat(text.replace("/", "-").removesuffix(" UTC"))
        except ValueError:
            problem = "is neither a number nor a date with the year first, so its order is unsure"
            raise _bad_cell(table, header, text, problem) from None
        seconds.append(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    return np.asarray(np.array(seconds)[cells.codes])


def _read_actions(table: Table, header: str) -> NDArray[np.object_]:
    cells = table.columns[header]
    return np.asarray(np.array([text.casefold() for text in cells.texts], object)[cells.codes])


def _bad_cell(table: Table, header: str, text: str, problem: str) -> AdvisorError:
    cells = table.columns[header]
    place = table.place_of(int((cells.codes == cells.texts.index(text)).argmax()))
    shown = f' "{text[:40]}"' if text else ""
    return AdvisorError(
        f'{table.name}, {place}: the cell{shown} under "{header}" {problem}. '
        "Mend or remove that row."
    )
