"""Means over users, with their confidence intervals."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from simulator.arrays import Floats

CONFIDENCE = 0.95
DIGITS = 6


def interval(
    per_user: Floats, bounds: tuple[float, float] = (-math.inf, math.inf)
) -> dict[str, Any]:
    """The `mean`, and the `low` and `high` of Student's interval. What is undefined is None.

    Users whose figure is NaN are left out. The interval is cut to what the figure can be.
    """
    known = per_user[~np.isnan(per_user)]
    if len(known) < 2:
        return {
            "mean": round(float(known[0]), DIGITS) if len(known) else None,
            "low": None,
            "high": None,
        }
    mean = known.mean()
    margin = (
        stdtrit(len(known) - 1, (1 + CONFIDENCE) / 2) * known.std(ddof=1) / math.sqrt(len(known))
    )
    figures = {
        "mean": mean,
        "low": max(mean - margin, bounds[0]),
        "high": min(mean + margin, bounds[1]),
    }
    # Adding 0.0 turns -0.0 into 0.0.
    return {name: round(float(figure), DIGITS) + 0.0 for name, figure in figures.items()}


def user_means(figures: Floats) -> Floats:
    """The mean of each row, without its NaNs; NaN if nothing is left."""
    counts = (~np.isnan(figures)).sum(axis=1)
    means: Floats = np.nansum(figures, axis=1) / np.where(counts, counts, np.nan)
    return means


def ratio(numerator: NDArray[Any], denominator: NDArray[Any]) -> Floats:
    """NaN where `below` is 0."""
    return np.asarray(numerator / np.where(denominator, denominator, np.nan))


def pooled(numerator: NDArray[Any], denominator: NDArray[Any]) -> Floats:
    """A figure a user, such that their mean is Σ above / Σ below and has that ratio's error.

    >>> pooled(np.array([1, 5]), np.array([1, 3])).tolist()
    [1.25, 1.75]
    """
    if not denominator.any():
        return np.full(len(denominator), np.nan)
    whole = numerator.sum() / denominator.sum()
    return np.where(
        denominator,
        whole + (numerator - whole * denominator) / denominator[denominator > 0].mean(),
        np.nan,
    )
