"""Splits of ratings into a training part and a test part."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import default_rng
from scipy import sparse

from advisor.errors import AdvisorError, unknown_name
from simulator.arrays import Floats, Ints, Mask
from simulator.datasets.events import Events
from simulator.metrics.top_n import ranks_within
from simulator.offline.selectors import Selector, UserItems, nothing

SPLITS = ("user", "last", "time")


@dataclass(frozen=True)
class Split:
    """The training events and the test events of one fold."""

    train: Events
    test: Events
    seed: int = 0

    @cached_property
    def users(self) -> list[int]:
        """The users who have test events."""
        return list(np.unique(self.test.users).tolist())

    def select(self, selector: Selector, user: int, exclude: Selector = nothing) -> Mask:
        """Mark a user's items that `selector` selects and `exclude` does not.

        The result is the same for every recommender, even from a random selector.
        """
        trained, _ = _row(self.train.matrix, user)
        tested, values = _row(self.test.matrix, user)
        train, test, excluded = np.zeros((3, len(self.test.item_ids)), bool)
        train[trained], test[tested] = True, True
        ratings = None
        if self.test.ratings is not None:
            ratings = np.full(len(test), np.nan)
            ratings[tested] = values
        items = UserItems(
            train, test, ratings, self._by_popularity, excluded, default_rng([self.seed, user])
        )
        excluded |= exclude.select(items)
        return selector.select(items) & ~excluded

    @cached_property
    def _by_popularity(self) -> Ints:
        raters = np.bincount(self.train.matrix.indices)
        return np.argsort(-raters, kind="stable")[: np.count_nonzero(raters)]


def make_splits(events: Events, how: str, holdout: float, folds: int, seed: int) -> Iterator[Split]:
    """Yield a split for each fold, each of which tests other users.

    `how` is one of SPLITS, and `holdout` is a share, or from 1 up a count.
    """
    held = _held_out(events, how, holdout, seed)
    tested = np.unique(events.users[held])
    if not len(tested) or held.all():
        raise AdvisorError(
            "The split leaves nothing to train or to test on. It needs users with two or more "
            "ratings, or for a split by time, different times."
        )
    if type(folds) is not int or not 1 <= folds <= len(tested):
        raise AdvisorError(f"folds must be from 1 to the {len(tested)} test users, not {folds!r}.")
    if folds > 1 and how == "time":
        raise AdvisorError("A split by time has one fold. Leave out --folds, or use --split last.")
    for users in np.array_split(default_rng([seed, 1]).permutation(tested), folds):
        test = held & np.isin(events.users, users)
        yield Split(events.take(~test), events.take(test), seed)


def _held_out(events: Events, how: str, holdout: float, seed: int) -> Mask:
    if how not in SPLITS:
        raise unknown_name("There is no split", how, SPLITS)
    if not (0 < holdout < 1 or (holdout >= 1 and float(holdout).is_integer())):
        raise AdvisorError(
            f"holdout must be a share such as 0.2 or a count such as 5, not {holdout}."
        )
    if how == "user":
        return _held_out_by_user(events, None, holdout, seed)
    if events.times is None:
        cure = "Add one, name it with --column time=HEADER, or use --split user."
        raise AdvisorError(
            "\n".join([f"The split {how} needs a time column. {cure}", *events.notes])
        )
    if how == "last":
        return _held_out_by_user(events, events.times, holdout, seed)
    return _held_out_by_time(events.times, holdout)


def _held_out_by_time(times: Floats, holdout: float) -> Mask:
    """Mark the latest rows of all. Rows with the same time stay together."""
    wanted = holdout if holdout >= 1 else np.ceil(holdout * len(times))
    return np.asarray(times >= np.sort(times)[max(len(times) - int(wanted), 0)])


def _held_out_by_user(events: Events, times: Floats | None, holdout: float, seed: int) -> Mask:
    """Mark each user's latest rows, or random ones without `times`. Each user keeps one."""
    # The keys are drawn in order of user and item, so that the order of the rows does not matter.
    random_keys = np.empty(len(events))
    random_keys[np.lexsort((events.items, events.users))] = default_rng(seed).random(len(events))
    newest = random_keys if times is None else -times
    order = np.lexsort((random_keys, newest, events.users))
    sizes = np.bincount(events.users)[events.users]
    quota = holdout if holdout >= 1 else np.maximum(np.round(holdout * sizes), 1)
    ranks = np.empty(len(events), np.intp)
    ranks[order] = ranks_within(events.users[order])
    return np.asarray(ranks <= np.minimum(quota, sizes - 1))


def _row(matrix: sparse.csr_array, user: int) -> tuple[Ints, Floats]:
    start, end = matrix.indptr[user : user + 2]
    return matrix.indices[start:end], matrix.data[start:end]
