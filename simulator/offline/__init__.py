"""Off-line evaluation, with LensKit's metrics."""

from simulator.offline.evaluation import evaluate
from simulator.offline.scoring import score_lists

__all__ = ["evaluate", "score_lists"]
