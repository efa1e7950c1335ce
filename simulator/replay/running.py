"""Showing a replay's progress, and saying where it broke."""

import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from advisor.errors import AdvisorError
from simulator.reports.progress import progress

T = TypeVar("T")


@contextmanager
def replaying(name: str, records: Iterable[T], count: int) -> Iterator[Iterable[T]]:
    """The records, with a bar on a terminal. A crash in a plug-in becomes one message."""
    try:
        yield progress(records, name, count)
    except AdvisorError:
        raise
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        raise AdvisorError(
            f"The replay of {name} stopped with {type(error).__name__}: {error} "
            f"({Path(place.filename).name}, line {place.lineno}). Mend that, or leave it out."
        ) from error
