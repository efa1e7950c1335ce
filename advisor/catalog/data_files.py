"""The data files that ship with the package."""

from functools import cache
from pathlib import Path
from typing import Any

import tomli  # compiled, and so three times as fast as its copy tomllib

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the folder inside the package; a checkout holds it beside the package.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"


@cache
def word_list(name: str) -> dict[str, Any]:
    """Return the tables of data/words/NAME.toml. They are cached, so do not change them."""
    return tomli.loads((DATA / "words" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def prompt_text(name: str) -> str:
    """Return the instructions for a language model in data/prompts/NAME.md."""
    return (DATA / "prompts" / f"{name}.md").read_text(encoding="utf-8").strip()
