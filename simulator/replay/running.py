"""Showing a replay's progress, and saying where it broke."""

import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from advisor.errors import AdvisorError

T = TypeVar("T")


@contextmanager
def replaying(name: str, records: Iterable[T], count: int) -> Iterator[Iterable[T]]:
    """The records, with a bar on a terminal. A crash in a plug-in becomes one message."""
    is_watched = sys.stderr is not None and sys.stderr.isatty()
    try:
        if is_watched:
            with Progress(console=Console(stderr=True), transient=True) as progress:
                yield progress.track(records, count, description=escape(name))
        else:
            yield records
    except AdvisorError:
        raise
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        raise AdvisorError(
            f"The replay of {name} stopped with {type(error).__name__}: {error} "
            f"({Path(place.filename).name}, line {place.lineno}). Mend that, or leave it out."
        ) from error
