"""The quality of each item, which ranks it for a user of whom nothing is known."""

import numpy as np

from advisor.catalog import Catalog, Floats, Measure

_FEWEST_TRUSTED_VOTES = 5
_TRUSTED_QUANTILE = 0.75  # an item with this many votes gets half its own rating, half the mean


def item_quality(catalog: Catalog) -> Floats:
    """Score every item from 0 to 1 by its rating, or else its rank, or else its votes.

    A catalog with none of those scores 0 throughout.
    """
    rating, votes, rank = (
        _heights(catalog, measure) for measure in (Measure.RATING, Measure.VOTES, Measure.RANK)
    )
    if rating is not None:
        if votes is not None:
            rating = bayesian_average(rating, np.nan_to_num(votes).clip(0))
        return _percentiles(rating)
    if rank is not None:
        return _percentiles(-rank)
    return np.zeros(len(catalog)) if votes is None else _percentiles(votes)


def bayesian_average(ratings: Floats, votes: Floats) -> Floats:
    """Return each rating drawn towards the mean, the more so the fewer its votes.

    >>> bayesian_average(np.array([5.0, 3.0, 4.0]), np.array([5.0, 5.0, 5.0])).tolist()
    [4.5, 3.5, 4.0]
    """
    is_rated = ~np.isnan(ratings) & (votes > 0)
    if not is_rated.any():
        return ratings
    trusted = max(np.quantile(votes[is_rated], _TRUSTED_QUANTILE), _FEWEST_TRUSTED_VOTES)
    drawn = (votes * ratings + trusted * ratings[is_rated].mean()) / (votes + trusted)
    return np.where(is_rated, drawn, np.nan)


def _heights(catalog: Catalog, measure: Measure) -> Floats | None:
    column = catalog.main_column(measure)
    return None if column is None else column.heights(catalog.rows)


def _percentiles(heights: Floats) -> Floats:
    """The share of the known heights that are no higher; 0 for a blank."""
    known = np.sort(heights[~np.isnan(heights)])
    shares: Floats = known.searchsorted(heights, "right") / max(len(known), 1)
    return np.where(np.isnan(heights), 0, shares)
