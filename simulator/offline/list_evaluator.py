"""The measurement of ranked lists, whoever made them."""

from dataclasses import dataclass
from typing import get_args

import numpy as np
from scipy import sparse

from advisor.errors import AdvisorError, unknown_name
from simulator.arrays import Floats
from simulator.metrics.beyond_accuracy import beyond_accuracy
from simulator.metrics.top_n import Convention, RankedLists, top_n_accuracy
from simulator.offline.selectors import Selector, test
from simulator.offline.splits import Split


@dataclass(frozen=True)
class ListEvaluator:
    """The settings by which lists are measured: their length, the good items, the convention."""

    top: int
    good: Selector
    convention: Convention

    def __post_init__(self) -> None:
        if type(self.top) is not int or self.top < 1:
            raise AdvisorError(f"top must be a whole number from 1, not {self.top!r}.")
        if self.convention not in get_args(Convention):
            raise unknown_name("There is no convention", self.convention, get_args(Convention))

    def measure(self, lists: RankedLists, split: Split) -> dict[str, Floats]:
        """Return each top-N metric by name, with a figure for each user.

        Popularity, novelty and diversity are there only if the split has training rows.
        """
        gains = split.test.matrix
        accuracy = top_n_accuracy(lists, gains, self._good_items(split), self.top, self.convention)
        return (
            accuracy | beyond_accuracy(lists, split.train.matrix) if len(split.train) else accuracy
        )

    def _good_items(self, split: Split) -> sparse.csr_array:
        gains = split.test.matrix
        if self.good is test:  # the usual case needs no loop over users
            return gains
        chosen = [np.flatnonzero(split.select(self.good, user)) for user in split.users]
        users = np.repeat(split.users, list(map(len, chosen)))
        return sparse.csr_array((np.ones(len(users)), (users, np.concatenate(chosen))), gains.shape)
