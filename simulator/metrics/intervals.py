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
    """Return the `mean` of a figure for each user, with the `low` and `high` of its t interval.

    Users whose figure is NaN are left out, and what is undefined is None. The interval is clipped
    to the `bounds`.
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
    """Return the mean of each row without its NaNs, or NaN if nothing is left."""
    counts = (~np.isnan(figures)).sum(axis=1)
    means: Floats = np.nansum(figures, axis=1) / np.where(counts, counts, np.nan)
    return means


def ratio(numerator: NDArray[Any], denominator: NDArray[Any]) -> Floats:
    """Divide two arrays, giving NaN where the denominator is 0."""
    return np.asarray(numerator / np.where(denominator, denominator, np.nan))


def pooled(numerator: NDArray[Any], denominator: NDArray[Any]) -> Floats:
    """Return a figure for each user, whose mean is Σ numerator / Σ denominator.

    By the delta method, the figures also have that ratio's standard error.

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
