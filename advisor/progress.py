"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(steps: Iterable[T], label: str, total: int | None = None) -> Iterable[T]:
    """Return the steps, wrapped so that iterating over them advances a bar."""
    if sys.stderr is None or not sys.stderr.isatty():
        return steps
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import track

    return track(steps, escape(label), total, console=Console(stderr=True), transient=True)
