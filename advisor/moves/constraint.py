"""The constraint: a wish about one attribute's values."""

from dataclasses import dataclass, replace
from typing import TypeVar

from advisor.catalog import Selection, Value
from advisor.moves.base import UserMove

T = TypeVar("T")


@dataclass(frozen=True)
class Constraint(UserMove, act="provide_constrain"):
    """A wish about one attribute: the paper's PROVIDE-CONSTRAIN. An item must meet every part.

    Attributes:
        attribute: The column's name.
        any_of: The item must have one of these values.
        all_of: The item must have all of these values.
        none_of: The item must have none of these values.
        min: The lowest number allowed, inclusive.
        max: The highest number allowed, inclusive.
        always: Makes it a standing rule, which holds in later conversations too.
        also: Adds it to the attribute's present constraint, which it otherwise replaces.
        soft: Removes nothing; the items that meet it come first.
    """

    attribute: str
    any_of: tuple[Value, ...] = ()
    all_of: tuple[Value, ...] = ()
    none_of: tuple[Value, ...] = ()
    min: float | None = None
    max: float | None = None
    always: bool = False
    also: bool = False
    soft: bool = False

    @classmethod
    def from_selection(cls, attribute: str, selection: Selection) -> "Constraint":
        """Return the constraint that asks for a selection of a column's values or numbers."""
        return cls(attribute, selection.any_of, min=selection.min, max=selection.max)

    @property
    def key(self) -> str:
        """The name by which `provide_relax` refers to this wish."""
        return self.attribute

    @property
    def wanted(self) -> tuple[Value, ...]:
        """The values that it asks for."""
        return self.any_of + self.all_of

    @property
    def is_bounded(self) -> bool:
        """Whether it has a lowest or a highest number."""
        return self.min is not None or self.max is not None

    @property
    def is_exclusion(self) -> bool:
        """Whether it only rules values out."""
        return not self.wanted and not self.is_bounded

    def added_to(self, old: "Constraint") -> "Constraint":
        """Merge this constraint into an older one. Where they disagree, this one wins.

        >>> Constraint("city", ("Oslo",)).added_to(Constraint("city", ("Rome",))).any_of
        ('Rome', 'Oslo')
        """
        if self.all_of and len(old.any_of) == 1:
            old = replace(old, any_of=(), all_of=old.wanted)
        any_of = merge_values(old.any_of, self.any_of, without=self.none_of)
        all_of = merge_values(old.all_of, self.all_of, without=self.none_of)
        none_of = merge_values(old.none_of, self.none_of, without=self.wanted)
        low = old.min if self.min is None else self.min
        high = old.max if self.max is None else self.max
        if low is not None and high is not None and low > high:
            low, high = self.min, self.max
        return replace(
            self, any_of=any_of, all_of=all_of, none_of=none_of, min=low, max=high, also=False
        )


def merge_values(old: tuple[T, ...], new: tuple[T, ...], without: tuple[T, ...]) -> tuple[T, ...]:
    """Return the old values that are not in `without`, and then the new ones, each once."""
    return tuple(dict.fromkeys([value for value in old if value not in without] + list(new)))
