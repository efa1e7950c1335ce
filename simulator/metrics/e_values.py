"""A sequential test of wins against losses, which stays valid however often one looks."""

import math
from functools import lru_cache

from scipy.optimize import brentq
from scipy.special import betaln, xlog1py, xlogy

ALPHA = 0.05
_EDGE = 1e-12


def log_e_value(wins: int, losses: int, chance: float = 0.5) -> float:
    """Return the log of the e-value E(p) against a `chance` p of winning.

    E(p) = Beta(1 + wins, 1 + losses) / (p^wins (1 − p)^losses). The higher it is, the stronger the
    evidence that the true chance is not p.

    >>> round(math.exp(log_e_value(7, 0)), 6)
    16.0
    """
    return float(betaln(1 + wins, 1 + losses) - xlogy(wins, chance) - xlog1py(losses, -chance))


@lru_cache(maxsize=10_000)
def is_significant(wins: int, losses: int) -> bool:
    """Return whether an even chance of winning is rejected at the level ALPHA."""
    return log_e_value(wins, losses) >= -math.log(ALPHA)


@lru_cache(maxsize=10_000)
def confidence_sequence(wins: int, losses: int) -> tuple[float, float]:
    """Return the lowest and the highest chance of winning that are not rejected."""

    def excess(chance: float) -> float:
        return log_e_value(wins, losses, chance) + math.log(ALPHA)

    share = wins / max(wins + losses, 1)
    return (
        brentq(excess, _EDGE, min(share, 1 - _EDGE)) if wins else 0.0,
        brentq(excess, max(share, _EDGE), 1 - _EDGE) if losses else 1.0,
    )
