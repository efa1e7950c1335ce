"""Attributes and their kinds: what is known about a column, apart from its cells."""

from dataclasses import dataclass, field
from enum import StrEnum
from unicodedata import normalize

from advisor.catalog.semantics.meaning import Meaning
from advisor.characters import without_direction_marks

Value = str | int | float


def value_key(text: str) -> str:
    """Return the key that all spellings of a value share, such as "Thai", "THAI" and "Thai."."""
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
    """A column that a user can constrain or search, described without its cells.

    Attributes:
        name: The column's header, by which moves and schemas refer to it.
        kind: How its cells are read.
        label: What to call it in a sentence.
        values: Its distinct values. They run from low to high if ordered, are (no, yes) for
            yes/no, and are empty for numbers, text and hours.
        ranks: The level of each ordered value. Values of one rank, such as $$ and €€, are equal.
        unit: The unit of its numbers, such as "$" or "km", if known.
        question: The schema's own wording of the question about it, if any.
        meaning: What it is about and what it measures.
    """

    name: str
    kind: Kind
    label: str
    values: tuple[str, ...] = field(default=(), repr=False)
    ranks: tuple[int, ...] = field(default=(), repr=False)
    unit: str = ""
    question: str = field(default="", repr=False)
    meaning: Meaning = field(default=Meaning(), repr=False)
