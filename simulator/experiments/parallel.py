"""Parallel runs of simulated users, on local cores or on a Dask cluster."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from joblib import Parallel, delayed, parallel_config

from advisor.errors import AdvisorError, requires_extra
from advisor.progress import progress
from simulator.experiments.trial import Setup

T = TypeVar("T")
MOST_BATCHES = 100
SMALLEST_BATCH = 5


def for_each_user(
    work: Callable[[Setup, int], T], setup: Setup, jobs: int, cluster: str | None
) -> list[T]:
    """Call `work` with each user's number, and return the results in the users' order."""
    if type(jobs) is not int or jobs == 0 or jobs < -1:
        raise AdvisorError(f"jobs must be 1 or more, or -1 for every core, not {jobs!r}.")
    numbers = setup.experiment.user_numbers
    size = max(SMALLEST_BATCH, len(numbers) // MOST_BATCHES)
    starts = range(0, len(numbers), size)
    batches = (delayed(_batch)(work, setup, numbers[at : at + size]) for at in starts)
    with _backend(cluster):
        done = Parallel(n_jobs=-1 if cluster else jobs, return_as="generator", batch_size=1)(
            batches
        )
        return [result for batch in progress(done, "Users", len(starts)) for result in batch]


def _batch(work: Callable[[Setup, int], T], setup: Setup, numbers: range) -> list[T]:
    return [work(setup, number) for number in numbers]


@contextmanager
def _backend(cluster: str | None) -> Iterator[None]:
    if cluster is None:
        yield
        return
    with requires_extra("cluster", "A cluster"):
        from distributed import Client
    try:
        client = Client(cluster, timeout=10)
    except (OSError, ValueError) as error:
        raise AdvisorError(
            f"Cannot reach a Dask scheduler at {cluster}: {error}. Check the address."
        ) from error
    with client, parallel_config(backend="dask"):
        yield
