"""A test of wins against losses that holds however often one looks."""

import math
from functools import lru_cache

from scipy.optimize import brentq
from scipy.special import betaln, xlog1py, xlogy

ALPHA = 0.05
_EDGE = 1e-12


def log_e_value(wins: int, losses: int, chance: float = 0.5) -> float:
    """The log of E(p), the evidence against a `chance` p of winning.

    >>> round(math.exp(log_e_value(7, 0)), 6)
    16.0
    """
    return float(betaln(1 + wins, 1 + losses) - xlogy(wins, chance) - xlog1py(losses, -chance))


@lru_cache(maxsize=10_000)
def is_significant(wins: int, losses: int) -> bool:
    return log_e_value(wins, losses) >= -math.log(ALPHA)


@lru_cache(maxsize=10_000)
def confidence_sequence(wins: int, losses: int) -> tuple[float, float]:
    """Every chance of winning that the evidence has not ruled out."""

    def excess(chance: float) -> float:
        return log_e_value(wins, losses, chance) + math.log(ALPHA)

    share = wins / max(wins + losses, 1)
    return (
        brentq(excess, _EDGE, min(share, 1 - _EDGE)) if wins else 0.0,
        brentq(excess, max(share, _EDGE), 1 - _EDGE) if losses else 1.0,
    )
