"""Cohen's ranking loss, which compares a learned order with the true one."""

import math

import numpy as np
from numpy.typing import ArrayLike


def ranking_loss(truth: ArrayLike, learned: ArrayLike) -> float:
    """Return the share of truly ordered pairs that the learned scores reverse.

    A tie counts half. So 0 is the right order, and 0.5 is chance. Without any truly ordered pair it
    is NaN.

    >>> ranking_loss([3, 2, 1], [9, 4, 4])
    0.16666666666666666
    """
    true, scores = np.asarray(truth), np.asarray(learned)
    ordered = true[:, np.newaxis] > true
    agreement = np.sign(scores[:, np.newaxis] - scores)[ordered]
    if not len(agreement):
        return math.nan
    return float((len(agreement) - agreement.sum()) / (2 * len(agreement)))
