"""What is known about a column, apart from its cells."""

from dataclasses import dataclass, field
from enum import StrEnum
from unicodedata import normalize

from advisor.catalog.meaning import Meaning
from advisor.characters import without_direction_marks

Value = str | int | float


def value_key(text: str) -> str:
    """What spellings of one value have in common: "Thai", "THAI" and "Thai." are the same."""
    return normalize("NFKC", without_direction_marks(text)).casefold().removesuffix(".") or text


class Kind(StrEnum):
    """How a column's cells are read. Each has a class in `advisor.catalog.kinds`."""

    CHOICE = "choice"
    LIST = "list"
    ORDERED = "ordered"
    NUMBER = "number"
    YES_NO = "yes_no"
    TEXT = "text"
    HOURS = "hours"


@dataclass(frozen=True, slots=True)
class Attribute:
    """A column that a user can constrain or search.

    `values` run from low to high when ordered, are (no, yes) for yes/no, and are empty for
    numbers, text and hours. `ranks` places each ordered value; values of one rank, such as $$ and
    €€, are equal.
    """

    name: str
    kind: Kind
    label: str
    values: tuple[str, ...] = field(default=(), repr=False)
    ranks: tuple[int, ...] = field(default=(), repr=False)
    unit: str = ""
    question: str = field(default="", repr=False)
    meaning: Meaning = field(default=Meaning(), repr=False)
