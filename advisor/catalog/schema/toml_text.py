"""Parsing a user's TOML within limits of length and depth. Every fault is a ValueError."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import tomli

from advisor.catalog.table import limits

_TOO_DEEP = f"it is nested more than {limits.MAX_DEPTH} levels deep, the limit"
# The parser's memory grows with the square of a dotted key's length.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\."""
_DEEP_KEY = re.compile(rf"(?:^|[\[{{,])(?:{_KEY_PART}){{{limits.MAX_DEPTH}}}", re.MULTILINE)


def read_toml(path: str | PathLike[str]) -> dict[str, Any]:
    """Parse a TOML file, unless it is too long or too deeply nested."""
    with Path(path).open(encoding="utf-8-sig") as file:
        text = file.read(limits.MAX_TOML_LENGTH + 1)
    if len(text) > limits.MAX_TOML_LENGTH:
        raise ValueError(f"it has more than {limits.MAX_TOML_LENGTH:,} characters, the limit")
    return parse_toml(text)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse TOML text, unless it is too deeply nested."""
    if _DEEP_KEY.search(text):
        raise ValueError(_TOO_DEEP)
    try:
        plain = tomli.loads(text)
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    check_depth(plain)
    return plain


def check_depth(value: object, depth: int = 0) -> None:
    """Raise ValueError if a value is nested too deep to be printed or compared safely."""
    if depth > limits.MAX_DEPTH:
        raise ValueError(_TOO_DEEP)
    if isinstance(value, Mapping | list | tuple):
        for inner in value.values() if isinstance(value, Mapping) else value:
            check_depth(inner, depth + 1)
