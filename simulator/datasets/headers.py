"""The headers that people commonly give the columns of ratings or a log."""

from collections.abc import Collection

from advisor.catalog.data_files import word_list
from advisor.catalog.logs.headers import plain_name, without_id

# Under rating_id or event_id are the rows' numbers, not ratings or actions.
_NOT_BY_ID = ("rating", "score", "rank", "time", "action")


def usual_headers(role: str, headers: Collection[str]) -> list[str]:
    """Return those of the headers that commonly mean this role, the likeliest first.

    >>> usual_headers("rating", ["rating_id", "Score", "rating:float"])
    ['rating:float', 'Score']
    """
    names = {header: plain_name(header) for header in headers}
    if role not in _NOT_BY_ID:
        names = {header: without_id(name) for header, name in names.items()}
    usual = word_list("event_headers")[role]
    return [header for name in usual for header in headers if names[header] == name]
