"""Products and their variants, as the reader of each export format yields them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

OptionValues = Mapping[str, Sequence[str]]  # the values of each option, under its key


@dataclass(frozen=True, slots=True)
class Variant:
    """One thing that can be bought. Its price is the cell of `price_field` in its row."""

    row: int
    options: OptionValues
    in_stock: bool
    price_field: str = "price"


@dataclass(frozen=True, slots=True)
class Product:
    """A row of an export, and its variants, of which there is at least one."""

    row: int
    variants: Sequence[Variant]
    fields: Mapping[str, str]  # the cells that take the place of the row's own


def blank_last(number: float) -> float:
    """Return a key that sorts NaN after every number."""
    return math.inf if math.isnan(number) else number
