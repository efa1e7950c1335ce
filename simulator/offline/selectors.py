"""LensKit's item selectors: which items are candidates, excluded or good, for each user.

`everything`, `nothing`, `train` and `test` are ready made. `rating >= 4` selects the test items
that the user rated so.

>>> add_random(test, 100) - popular(10)
<Selector add_random(test, 100) - popular(10)>
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from advisor.errors import AdvisorError
from simulator.arrays import Floats, Ints, Mask

__all__ = [
    "Selector",
    "UserItems",
    "add_random",
    "everything",
    "nothing",
    "popular",
    "rating",
    "sample",
    "test",
    "train",
]


@dataclass(frozen=True)
class UserItems:
    """What a selector sees of one user. A mask has a flag for each item.

    Attributes:
        train: The mask of the user's training items.
        test: The mask of the user's test items.
        ratings: The user's test ratings, with NaN for other items; None for clicks.
        by_popularity: The items that have training ratings, the most rated first.
        excluded: The mask of the items that may not be listed.
        rng: A generator for this user, which draws the same for every recommender.
    """

    train: Mask
    test: Mask
    ratings: Floats | None  # the test ratings, NaN elsewhere; None for clicks
    by_popularity: Ints  # the items with training ratings, the most rated first
    excluded: Mask
    rng: Generator


@dataclass(frozen=True, repr=False)
class Selector:
    """A rule that selects some items for each user.

    Combine selectors with | (union), & (intersection) and - (difference).

    Attributes:
        select: Takes a user's `UserItems`, and returns the mask of the selected items.
        text: How the selector is shown.
    """

    select: Callable[[UserItems], Mask]
    text: str = "custom"

    def __or__(self, other: "Selector") -> "Selector":
        return self._combine(other, "|", operator.or_)

    def __and__(self, other: "Selector") -> "Selector":
        return self._combine(other, "&", operator.and_)

    def __sub__(self, other: "Selector") -> "Selector":
        return self._combine(other, "-", operator.gt)  # only True > False

    def __repr__(self) -> str:
        return f"<Selector {self.text}>"

    def _combine(
        self, other: "Selector", sign: str, join: Callable[[Mask, Mask], Mask]
    ) -> "Selector":
        return Selector(
            lambda user: join(self.select(user), other.select(user)),
            f"{self.text} {sign} {other.text}",
        )


class _Rating:
    """The `rating` of `rating >= 3.5`: comparing it with a number makes a selector."""

    def __ge__(self, bound: float) -> Selector:
        return self._compare(operator.ge, ">=", bound)

    def __gt__(self, bound: float) -> Selector:
        return self._compare(operator.gt, ">", bound)

    def __le__(self, bound: float) -> Selector:
        return self._compare(operator.le, "<=", bound)

    def __lt__(self, bound: float) -> Selector:
        return self._compare(operator.lt, "<", bound)

    def __eq__(self, bound: float) -> Selector:  # type: ignore[override]
        return self._compare(operator.eq, "==", bound)

    def _compare(self, holds: Callable[[Floats, float], Mask], sign: str, bound: float) -> Selector:
        limit = float(bound)

        def select(user: UserItems) -> Mask:
            if user.ratings is None:
                raise AdvisorError(
                    "There are no ratings to select by. Use the selector test, or name their "
                    "column with --column rating=HEADER."
                )
            return holds(user.ratings, limit)

        return Selector(select, f"(rating {sign} {bound})")


everything = Selector(lambda user: np.ones_like(user.test), "all")
nothing = Selector(lambda user: np.zeros_like(user.test), "none")
test = Selector(lambda user: user.test, "test")
train = Selector(lambda user: user.train, "train")
rating = _Rating()


def popular(count: int) -> Selector:
    """Select the `count` items with the most training ratings."""
    _check_count(count)
    return Selector(lambda user: _mask(user, user.by_popularity[:count]), f"popular({count})")


def sample(among: Selector, count: int) -> Selector:
    """Select `count` items at random from those of `among` that are not excluded."""
    _check_count(count)
    return Selector(
        lambda user: _draw(user, among.select(user), count), f"sample({among.text}, {count})"
    )


def add_random(base: Selector, count: int) -> Selector:
    """Select the items of `base`, and `count` others at random that are not excluded."""
    _check_count(count)

    def select(user: UserItems) -> Mask:
        chosen = base.select(user)
        return chosen | _draw(user, ~chosen, count)

    return Selector(select, f"add_random({base.text}, {count})")


def _draw(user: UserItems, among: Mask, count: int) -> Mask:
    pool = np.flatnonzero(among & ~user.excluded)
    return _mask(user, user.rng.choice(pool, min(count, len(pool)), replace=False))


def _mask(user: UserItems, items: Ints) -> Mask:
    mask = np.zeros_like(user.test)
    mask[items] = True
    return mask


def _check_count(count: int) -> None:
    if type(count) is not int or count < 0:
        raise AdvisorError(f"A selector's count must be a whole number, not {count!r}.")
