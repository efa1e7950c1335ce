"""Everything that measures a recommender."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simulator.datasets import Event, Events, read_events
    from simulator.experiments import Experiment, compare_policies, reproduce_paper
    from simulator.navigation import navigate
    from simulator.offline import evaluate, score_lists
    from simulator.recommenders import Query, Recommender
    from simulator.replay import replay_log, replay_store
    from simulator.reports import Report

__all__ = [
    "Event",
    "Events",
    "Experiment",
    "Query",
    "Recommender",
    "Report",
    "compare_policies",
    "evaluate",
    "navigate",
    "read_events",
    "replay_log",
    "replay_store",
    "reproduce_paper",
    "score_lists",
]
_PARTS = ("reports", "datasets", "recommenders", "offline", "replay", "experiments", "navigation")


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `advisor-sim --help` does not wait for NumPy.
    if name not in __all__:
        raise AttributeError(f"module 'simulator' has no attribute {name!r}")
    parts = (import_module(f"simulator.{part}") for part in _PARTS)
    return next(getattr(part, name) for part in parts if name in part.__all__)
