"""Opening a store from a path, a PostgreSQL address or a store object."""

import os
import re
from os import PathLike
from pathlib import Path
from typing import cast

from advisor.errors import AdvisorError, requires_extra
from advisor.store.store import Store

StoreSource = str | PathLike[str] | Store

# Addresses that are no file's path, and may hold a password. A one-letter scheme is a drive.
_OTHER_ADDRESS = re.compile(r"^\s*[\w+:]{2,}:/|(^|[\s;])(host|dbname|password)\s*=", re.IGNORECASE)
_POSTGRESQL = ("postgresql://", "postgres://")
_MEMBERS = [name for name in vars(Store) if not name.startswith("_")]
_ACCEPTED_FORMS = (
    "Give a file's path, a text such as postgresql://user@host/database, or a store object."
)


def open_store(given: StoreSource) -> Store:
    """Open a store, creating or migrating it if need be.

    Args:
        given: The path of a SQLite file, a `postgresql://` address, or a store object.

    Returns:
        The store. An object is returned as it is.

    Raises:
        AdvisorError: If `given` is none of those.
        StoreError: If the store cannot be reached, is damaged, or is from a newer release.
    """
    return _open(_parse_source(given), read_only=False)


def existing_store(given: StoreSource, *, read_only: bool = False) -> Store | None:
    """Open a store as `open_store` does, but return None in place of creating one.

    With `read_only`, nothing at the path or address is changed, not even an older format.
    """
    place = _parse_source(given)
    return _open(place, read_only=read_only) if _exists(place) else None


def _parse_source(given: object) -> Path | str | Store:
    """Return a SQLite file's path, a PostgreSQL address or a store. Refuse anything else."""
    if isinstance(given, str) and given.startswith(_POSTGRESQL):
        return given
    if given == ":memory:":
        raise AdvisorError("A store is a file. To keep profiles in memory, leave store= out.")
    if isinstance(given, str | PathLike):
        if _OTHER_ADDRESS.search(os.fspath(given)):
            raise AdvisorError(
                f"The store's address is not in a form that can be used. {_ACCEPTED_FORMS}"
            )
        return Path(given).expanduser()
    missing = [name for name in _MEMBERS if not hasattr(given, name)]
    if missing == _MEMBERS or isinstance(given, type):
        raise AdvisorError(f"{given!r:.60} is not a store. {_ACCEPTED_FORMS}")
    if missing:
        raise AdvisorError(
            f"{type(given).__name__} lacks {', '.join(missing)}. See advisor.store.Store."
        )
    return cast("Store", given)


# The databases' libraries are imported late, so that an experiment waits for neither.
def _exists(place: Path | str | Store) -> bool:
    if isinstance(place, str):
        with requires_extra("postgres", "A PostgreSQL store"):
            from advisor.store.postgres import has_store
        return has_store(place)
    return place.exists() if isinstance(place, Path) else True


def _open(place: Path | str | Store, *, read_only: bool) -> Store:
    if isinstance(place, str):
        with requires_extra("postgres", "A PostgreSQL store"):
            from advisor.store.postgres import PostgresStore
        return PostgresStore(place, read_only=read_only)
    if isinstance(place, Path):
        from advisor.store.sqlite import SqliteStore

        return SqliteStore(place, snapshot=read_only)
    return place
