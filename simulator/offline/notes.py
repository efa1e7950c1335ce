"""Notes on the rows that an evaluation dropped, or took in a way that may surprise."""

from collections.abc import Iterator, Mapping

import numpy as np

from simulator.arrays import Ints
from simulator.datasets.events import Events
from simulator.offline import selectors
from simulator.offline.splits import Split
from simulator.offline.summary import RecommenderResult


def event_notes(events: Events, good: selectors.Selector) -> Iterator[str]:
    """Yield notes on the events that the test rows are, or are drawn from."""
    yield from events.notes
    ratings = events.matrix.data
    if repeats := len(events) - len(ratings):
        kept = "last in the file" if events.times is None else "latest"
        yield (
            f"Ignored {repeats:,} of {len(events):,} rows that repeat a user and an item. "
            f"Only the {kept} counts."
        )
    if events.actions is not None and len(actions := set(events.actions.tolist())) > 1:
        yield (
            f"Ignored the action column: rows of all its {len(actions):,} actions count alike. "
            "Remove those that should not count."
        )
    if good is selectors.test and (disliked := np.count_nonzero(ratings <= 0)):
        yield (
            f"A test item counts as good even with a rating of 0 or less, as in {disliked:,} of "
            f'{len(ratings):,} rows. To change that, give --good "rating > 0".'
        )


def overlap_notes(split: Split) -> Iterator[str]:
    """Yield a note if some test rows have the same user and item as a training row."""
    train, test = split.train, split.test
    width = len(test.item_ids)
    seen = np.isin(test.users * width + test.items, train.users * width + train.items)
    if seen.any():
        user, item = test.users[seen][0], test.items[seen][0]
        yield (
            f"Test rows that are also in the training rows: {seen.sum():,} of {len(test):,}, such "
            f'as user "{test.user_ids[user]}" with item "{test.item_ids[item]}". They are scored '
            "like the rest, which rewards listing what a user already has. Remove them from one "
            "of the two."
        )


def list_notes(results: Mapping[str, RecommenderResult], untested: Ints) -> Iterator[str]:
    """Yield notes on users who have a list but no test rows, or test rows but no list.

    `untested` has the user of each listed row of the first sort.
    """
    if len(untested):
        yield f"Users whose lists were ignored, having no test rows: {len(np.unique(untested)):,}."
    for name, result in results.items():
        lengths = result.figures["length"]
        if empty := np.count_nonzero(lengths == 0):
            whose = f" from {name}" if name else ""
            yield (
                f"Test users who have no list{whose}, and score 0: "
                f"{empty:,} of {np.count_nonzero(lengths >= 0):,}."
            )
