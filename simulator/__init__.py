"""Everything that measures a recommender."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simulator.experiments import Experiment, compare_policies, reproduce_paper
    from simulator.reports import Report

__all__ = ["Experiment", "Report", "compare_policies", "reproduce_paper"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `advisor-sim --help` does not wait for NumPy.
    if name not in __all__:
        raise AttributeError(f"module 'simulator' has no attribute {name!r}")
    return getattr(
        import_module("simulator.reports" if name == "Report" else "simulator.experiments"), name
    )
