"""The progress bar and the error message of a replay."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from advisor.errors import AdvisorError
from advisor.policies.plug_ins import describe_error
from advisor.progress import progress

T = TypeVar("T")


@contextmanager
def monitor_replay(name: str, records: Iterable[T], count: int) -> Iterator[Iterable[T]]:
    """Give the records with a progress bar, and turn a plug-in's crash into an AdvisorError."""
    try:
        yield progress(records, name, count)
    except AdvisorError:
        raise
    except Exception as error:
        raise AdvisorError(
            f"The replay of {name} stopped with {describe_error(error)}. "
            "Mend that, or leave it out."
        ) from error
