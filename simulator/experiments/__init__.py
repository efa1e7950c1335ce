"""Experiments with simulated users."""

from simulator.experiments.comparison import compare_policies
from simulator.experiments.figure_one import reproduce_paper
from simulator.experiments.settings import Experiment

__all__ = ["Experiment", "compare_policies", "reproduce_paper"]
