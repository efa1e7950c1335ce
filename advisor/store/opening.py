"""The one place where a path, an address or an object becomes a store."""

import os
import re
from os import PathLike
from pathlib import Path
from typing import cast

from advisor.errors import AdvisorError, needing_extra
from advisor.store.store import Store

StoreSource = str | PathLike[str] | Store

# No file is meant by these, and they may hold a password. A single letter would be a drive.
_OTHER_ADDRESS = re.compile(r"^\s*[\w+:]{2,}:/|(^|[\s;])(host|dbname|password)\s*=", re.IGNORECASE)
_POSTGRESQL = ("postgresql://", "postgres://")
_MEMBERS = [name for name in vars(Store) if not name.startswith("_")]
_GIVE = "Give a file's path, a text such as postgresql://user@host/database, or a store object."


def open_store(given: StoreSource) -> Store:
    """The store at a path or a postgresql:// address, which is made if need be; or the object."""
    return _opened(_checked(given), read_only=False)


def existing_store(given: StoreSource, *, read_only: bool = False) -> Store | None:
    """The same, but None if there is no store yet: looking should not make one.

    With `read_only`, nothing is changed at the path or address, not even an older format.
    """
    place = _checked(given)
    return _opened(place, read_only=read_only) if _exists(place) else None


def store_name(given: StoreSource) -> str:
    """How a message names a store. An address loses its user, password and options.

    >>> store_name("postgresql://ann:secret@db.example/shop?sslmode=require")
    'postgresql://db.example/shop'
    """
    if not isinstance(given, str | PathLike):
        return type(given).__name__
    text = os.fspath(given)
    if scheme := re.match(r"[\w+]{2,}:/+", text):
        without_password = re.sub(r"[?&]\w*password=.*", "", text[scheme.end() :])
        return scheme[0] + without_password.rpartition("@")[2].partition("?")[0]
    return str(Path(text).expanduser())


def _checked(given: object) -> Path | str | Store:
    """A SQLite file, a PostgreSQL address or a store."""
    if isinstance(given, str) and given.startswith(_POSTGRESQL):
        return given
    if given == ":memory:":
        raise AdvisorError("A store is a file. To keep profiles in memory, leave store= out.")
    if isinstance(given, str | PathLike):
        if _OTHER_ADDRESS.search(os.fspath(given)):
            raise AdvisorError(f"The store's address is not in a form that can be used. {_GIVE}")
        return Path(given).expanduser()
    missing = [name for name in _MEMBERS if not hasattr(given, name)]
    if missing == _MEMBERS or isinstance(given, type):
        raise AdvisorError(f"{given!r:.60} is not a store. {_GIVE}")
    if missing:
        raise AdvisorError(
            f"{type(given).__name__} lacks {', '.join(missing)}. See advisor.store.Store."
        )
    return cast("Store", given)


# The databases' libraries are imported late, so that an experiment waits for neither.
def _exists(place: Path | str | Store) -> bool:
    if isinstance(place, str):
        with needing_extra("postgres", "A PostgreSQL store"):
            from advisor.store.postgres import has_store
        return has_store(place)
    return place.exists() if isinstance(place, Path) else True


def _opened(place: Path | str | Store, *, read_only: bool) -> Store:
    if isinstance(place, str):
        with needing_extra("postgres", "A PostgreSQL store"):
            from advisor.store.postgres import PostgresStore
        return PostgresStore(place, read_only=read_only)
    if isinstance(place, Path):
        from advisor.store.sqlite import SqliteStore

        return SqliteStore(place, snapshot=read_only)
    return place
