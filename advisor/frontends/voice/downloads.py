"""Models from the Hugging Face hub, fetched once."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from advisor.errors import AdvisorError


def fetched(name: str, option: str, download: Callable[..., str]) -> Path:
    """What is in the cache, so that the hub is not told of each conversation; else a download."""
    try:
        with suppress(FileNotFoundError):
            return Path(download(local_files_only=True))
        click.echo(f"Downloading {name}; this happens once.", err=True)
        return Path(download(local_files_only=False))
    except Exception as error:  # the hub's errors have no narrower base
        raise AdvisorError(
            f'"{name}" is not on this machine, and could not be downloaded '
            f"({str(error).strip().partition(chr(10))[0].rstrip('.')}). "
            f"Check the name and your connection, or give {option} a model's folder."
        ) from error
