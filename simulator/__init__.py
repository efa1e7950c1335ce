"""Tools that measure a recommender: simulated users, off-line metrics, replay and duels.

Each command of `advisor-sim` has a function here, and each of those returns a `Report`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simulator.datasets import Event, Events, read_events
    from simulator.duel import Duel, PairedRecommender, report_duel, simulate_duel
    from simulator.experiments import Experiment, compare_policies, reproduce_paper
    from simulator.navigation import navigate
    from simulator.offline import evaluate, score_lists
    from simulator.recommenders import Query, Recommender
    from simulator.replay import replay_log, replay_store
    from simulator.reports import Report

__all__ = [
    "Duel",
    "Event",
    "Events",
    "Experiment",
    "PairedRecommender",
    "Query",
    "Recommender",
    "Report",
    "compare_policies",
    "evaluate",
    "navigate",
    "read_events",
    "replay_log",
    "replay_store",
    "report_duel",
    "reproduce_paper",
    "score_lists",
    "simulate_duel",
]
_PARTS = (
    "reports",
    "datasets",
    "recommenders",
    "offline",
    "replay",
    "experiments",
    "navigation",
    "duel",
)


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `advisor-sim --help` does not wait for NumPy.
    if name not in __all__:
        raise AttributeError(f"module 'simulator' has no attribute {name!r}")
    parts = (import_module(f"simulator.{part}") for part in _PARTS)
    return next(getattr(part, name) for part in parts if name in part.__all__)
