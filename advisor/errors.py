"""The error that a caller can cause, and functions that word it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from os import PathLike
from pathlib import Path


class AdvisorError(Exception):
    """An error that the caller can mend. Its message gives the cause and the cure."""


@contextmanager
def requires_extra(extra: str, feature: str) -> Iterator[None]:
    """Turn a failed import in the block into an error that says which extra to install."""
    try:
        yield
    except ModuleNotFoundError as missing:
        cure = f'In the project\'s folder, run: pip install ".[{extra}]"'
        raise AdvisorError(f"{feature} needs {missing.name}. {cure}") from missing


def path_of(given: object, what: str) -> Path:
    """Return a caller's argument as a path, or raise an error that names `what` it was for."""
    if not isinstance(given, str | PathLike):
        raise AdvisorError(f"{what} is given by its path, not as {given!r:.60}.")
    return Path(given).expanduser()


def unknown_name(problem: str, name: str, known: Iterable[str]) -> AdvisorError:
    """Return the error for a name that is not among the known ones.

    >>> print(unknown_name("places.csv has no column", "cusine", ["name", "cuisine"]))
    places.csv has no column "cusine". Did you mean "cuisine"? Choose from: name, cuisine.
    """
    by_lower_case = {option.lower(): option for option in known}
    close = get_close_matches(str(name).lower(), by_lower_case, n=1)
    guess = f' Did you mean "{by_lower_case[close[0]]}"?' if close else ""
    options = ", ".join(by_lower_case.values()) or "(none)"
    return AdvisorError(f'{problem} "{name}".{guess} Choose from: {options}.')
