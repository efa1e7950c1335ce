"""Showing a replay's progress, and saying where it broke."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from advisor.errors import AdvisorError
from advisor.policies.plug_ins import fault_of
from advisor.progress import progress

T = TypeVar("T")


@contextmanager
def monitor_replay(name: str, records: Iterable[T], count: int) -> Iterator[Iterable[T]]:
    """The records, with a bar on a terminal. A crash in a plug-in becomes one message."""
    try:
        yield progress(records, name, count)
    except AdvisorError:
        raise
    except Exception as error:
        raise AdvisorError(
            f"The replay of {name} stopped with {fault_of(error)}. Mend that, or leave it out."
        ) from error
