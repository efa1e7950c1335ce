"""Notes on unread columns that look useful. A guess is only reported, never acted on."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence

from advisor.catalog.data_files import word_list
from advisor.catalog.logs.headers import is_sequence, plain_name
from advisor.catalog.logs.time_columns import are_times
from advisor.catalog.quantities.amounts import read_amounts
from simulator.datasets.role_table import RoleTable

_SHORTEST_SUFFIX = 4  # letters: "reviewtime" has a time in it, but "products" has no "ts"
_HALF_STARS = {step / 2 for step in range(21)}
_FEWEST_STEPS = 3


def unused_column_notes(source: RoleTable) -> Iterator[str]:
    """Yield a note for each unread column that seems to have a role that was not named."""
    for header, texts in source.unused_columns().items():
        if is_sequence(header):
            yield f'{source.name}: ignored the column "{header}", whose cells are sequences.'
        elif (role := _likely_role(source, header, texts)) and role not in source.named:
            instead = f', and used "{source.headers[role]}"' if role in source else ""
            yield (
                f'{source.name}: ignored the column "{header}", which looks like a {role}'
                f"{instead}. To use it, give --column {shlex.quote(f'{role}={header}')}."
            )


def _likely_role(source: RoleTable, header: str, texts: Sequence[str]) -> str | None:
    """Guess a column's role from its header, and failing that from its cells.

    The header's last telling word decides, since a rating_date is a date.
    """
    words, hints = plain_name(header).split(), word_list("event_headers")["hints"]
    if not texts:
        return None
    if words[-1:] == ["id"]:
        return "session" if _has_hint(words, hints["weak"]["session"]) else None
    for word in reversed(words):
        for role, endings in hints["strong"].items():
            # A time_zone or a time_of_day may hold only words.
            if _has_hint([word], endings) and (role != "time" or re.search(r"\d", "".join(texts))):
                return str(role)
    missing = [role for role in hints["weak"] if role not in source]
    by_header = (role for role in missing if _has_hint(words, hints["weak"][role]))
    by_cells = (role for role, fits in _BY_CELLS.items() if role in missing and fits(texts))
    return next(by_header, None) or next(by_cells, None)


def _has_hint(words: Sequence[str], hints: Sequence[str]) -> bool:
    endings = tuple(hint for hint in hints if len(hint) >= _SHORTEST_SUFFIX)
    return any(word in hints or word.endswith(endings) for word in words)


def _are_ratings(texts: Sequence[str]) -> bool:
    steps = set(amounts.numbers) if (amounts := read_amounts(texts)) else set()
    return len(steps) >= _FEWEST_STEPS and steps <= _HALF_STARS


_BY_CELLS: dict[str, Callable[[Sequence[str]], bool]] = {"time": are_times, "rating": _are_ratings}
