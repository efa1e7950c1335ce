"""Accuracy of predicted ratings."""

from collections.abc import Callable

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.metrics.intervals import pooled, ratio
from simulator.metrics.top_n import discount, ranks_within

HALF_LIFE = 5
MOST_STEPS = 21
POOLED = ("rmse", "mae", "coverage")


def prediction_accuracy(
    users: Ints, ratings: Floats, predictions: Floats, count: int, steps: Floats
) -> dict[str, Floats]:
    """Return each metric by name, with a figure for each user; NaN where it does not apply.

    Args:
        users: The user of each test rating.
        ratings: The test ratings.
        predictions: The prediction of each test rating, or NaN.
        count: The number of users.
        steps: The rating scale, as `rating_scale` gives it.
    """
    made = ~np.isnan(predictions)
    owners, errors = users[made], (predictions - ratings)[made]
    predicted = np.bincount(owners, minlength=count)
    squared, absolute = (
        np.bincount(owners, errors**2, count),
        np.bincount(owners, abs(errors), count),
    )

    def ranked(weight: Callable[[Ints], Floats]) -> Floats:
        gains = np.maximum(ratings, 0)
        earned = _discounted_gain(owners, gains[made], predictions[made], weight, count)
        return ratio(earned, _discounted_gain(users, gains, gains, weight, count))

    true, guessed = _snap_to_scale(ratings[made], steps), _snap_to_scale(predictions[made], steps)
    of_true, of_guessed, of_both = (
        _entropy(owners, codes, count) for codes in (true, guessed, true * len(steps) + guessed)
    )
    return {
        "rmse": _root(pooled(squared, predicted)),
        "rmse_by_user": np.sqrt(ratio(squared, predicted)),
        "mae": pooled(absolute, predicted),
        "mae_by_user": ratio(absolute, predicted),
        "coverage": pooled(predicted, np.bincount(users, minlength=count)),
        "prediction_ndcg": ranked(discount),
        "half_life": ranked(lambda ranks: 2 ** (-(ranks - 1) / (HALF_LIFE - 1))),
        "mutual_information": of_true + of_guessed - of_both,
        "rating_entropy": of_true,
        "prediction_entropy": of_guessed,
    }


def rating_scale(ratings: Floats) -> Floats:
    """Return the scale's steps: the ratings that occur, or even steps if there are very many."""
    seen = np.unique(ratings)
    return seen if len(seen) <= MOST_STEPS else np.linspace(seen[0], seen[-1], MOST_STEPS)


def _root(figures: Floats) -> Floats:
    """Return figures whose mean is the root of the mean of these, with that root's error."""
    known = figures[~np.isnan(figures)]
    root = np.sqrt(known.mean()) if len(known) else 0
    return np.asarray((figures / root + root) / 2 if root else figures)


def _discounted_gain(
    users: Ints, gains: Floats, scores: Floats, weight: Callable[[Ints], Floats], count: int
) -> Floats:
    order = np.lexsort((-scores, users))
    return np.asarray(
        np.bincount(users[order], gains[order] * weight(ranks_within(users[order])), count), float
    )


def _snap_to_scale(values: Floats, steps: Floats) -> Ints:
    return np.searchsorted((steps[1:] + steps[:-1]) / 2, values, side="right")


def _entropy(users: Ints, codes: Ints, count: int) -> Floats:
    width = codes.max(initial=0) + 1
    cells, sizes = np.unique(users * width + codes, return_counts=True)
    owners, totals = cells // width, np.bincount(users, minlength=count)
    return ratio(np.bincount(owners, sizes * np.log2(totals[owners] / sizes), count), totals)
