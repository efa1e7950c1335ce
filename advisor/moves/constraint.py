"""A wish about one attribute."""

from dataclasses import dataclass, replace
from typing import TypeVar

from advisor.catalog import Selection, Value
from advisor.moves.base import UserMove

T = TypeVar("T")


@dataclass(frozen=True)
class Constraint(UserMove, act="provide_constrain"):
    """A wish about one attribute: the paper's PROVIDE-CONSTRAIN. An item must meet every part.

    `min` and `max` are inclusive. `always` makes it a standing rule. `also` adds it to the
    attribute's present constraint, which it otherwise replaces. A `soft` one removes nothing: the
    items that meet it come first.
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
    def selecting(cls, attribute: str, selection: Selection) -> "Constraint":
        """The wish for some values of a column, or for a range of its numbers."""
        return cls(attribute, selection.any_of, min=selection.min, max=selection.max)

    @property
    def key(self) -> str:
        """The name that `provide_relax` knows it by."""
        return self.attribute

    @property
    def wanted(self) -> tuple[Value, ...]:
        return self.any_of + self.all_of

    @property
    def is_bounded(self) -> bool:
        return self.min is not None or self.max is not None

    @property
    def is_exclusion(self) -> bool:
        return not self.wanted and not self.is_bounded

    def added_to(self, old: "Constraint") -> "Constraint":
        """Both wishes as one. Where they disagree, this one wins.

        >>> Constraint("city", ("Oslo",)).added_to(Constraint("city", ("Rome",))).any_of
        ('Rome', 'Oslo')
        """
        if self.all_of and len(old.any_of) == 1:
            old = replace(old, any_of=(), all_of=old.wanted)
        any_of = joined(old.any_of, self.any_of, without=self.none_of)
        all_of = joined(old.all_of, self.all_of, without=self.none_of)
        none_of = joined(old.none_of, self.none_of, without=self.wanted)
        low = old.min if self.min is None else self.min
        high = old.max if self.max is None else self.max
        if low is not None and high is not None and low > high:
            low, high = self.min, self.max
        return replace(
            self, any_of=any_of, all_of=all_of, none_of=none_of, min=low, max=high, also=False
        )


def joined(old: tuple[T, ...], new: tuple[T, ...], without: tuple[T, ...]) -> tuple[T, ...]:
    """The old values that are not taken back, and then the new ones."""
    return tuple(dict.fromkeys([value for value in old if value not in without] + list(new)))
