"""The name of a store in messages."""

import os
import re
from os import PathLike
from pathlib import Path


def store_name(given: object) -> str:
    """Return a store's name for messages. An address loses its user, password and options.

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
