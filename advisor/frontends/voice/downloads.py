"""Models from the Hugging Face hub, fetched once."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from advisor.errors import AdvisorError


def fetch_model(name: str, option: str, download: Callable[..., str]) -> Path:
    """Return a model's path, downloading it only if it is not in the cache.

    The hub is not contacted otherwise, so it is not told of each conversation. `option` is the flag
    that an error suggests.
    """
    try:
        with suppress(FileNotFoundError):
            return Path(download(local_files_only=True))
        click.echo(f"Downloading {name}; this happens once.", err=True)
        return Path(download(local_files_only=False))
    except Exception as error:  # the hub's errors have no narrower base
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise AdvisorError(
            f'"{name}" is not on this machine, and could not be downloaded ({cause}). '
            f"Check the name and your connection, or give {option} a model's folder."
        ) from error
